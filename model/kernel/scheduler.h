#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "kernel/cpu_map.h"
#include "kernel/kernel.h"
#include "kernel/run_queue.h"

namespace spinlab {

// What makes a thread runnable.
struct Waker {
  CpuId cpu = none;
  bool on_cpu = false;       // false for something outside the model, such as a client process
  bool synchronous = false;  // it hints that it will soon leave its CPU, as a socket's wake-ups do
  bool keeps_cpu = false;    // the thread goes back to the queue that it left
};

// What a balance did.
struct Migration {
  CpuId to = none;        // `none` if no task moved
  bool preempts = false;  // the task running there should give way
};

// All the run queues, and the movement of tasks between them. Its decisions take no simulated time.
class Scheduler {
 public:
  Scheduler(const KernelSettings& settings, const Machine& machine, const KernelSetup& setup,
            const EventQueue& clock);

  [[nodiscard]] CpuId cpu_of(ThreadId thread) const { return tasks_[thread].cpu; }
  [[nodiscard]] bool is_asleep_on_queue(ThreadId thread) const { return tasks_[thread].asleep_on_queue; }
  [[nodiscard]] bool share_cache(CpuId a, CpuId b) const { return map_.share_cache(a, b); }

  // Queues the thread on some CPU. These two say whether the task running there should give way.
  bool wake(ThreadId thread, Waker waker);
  bool tick(CpuId cpu) { return cpus_[cpu].queue->tick(clock_.now()); }

  [[nodiscard]] Picoseconds slice_left(CpuId cpu) const { return cpus_[cpu].queue->slice_left(clock_.now()); }

  void remove(ThreadId thread);
  // The running thread blocks.
  void sleep(CpuId cpu);
  // Balancing neither gives a throttled CPU tasks nor takes them from it. Without `throttle_on_return`, its
  // queue is stopped too.
  void set_throttled(CpuId cpu, bool throttled);
  [[nodiscard]] bool is_throttled(CpuId cpu) const { return cpus_[cpu].throttled; }
  void yield(CpuId cpu) { cpus_[cpu].queue->yield(clock_.now()); }
  // The thread that runs from now on, or `none`. A CPU with nothing to run first tries to pull one.
  ThreadId pick(CpuId cpu);
  // A busy CPU's duty at each tick.
  Migration balance(CpuId cpu);

 private:
  struct PerCpu {
    std::unique_ptr<RunQueue> queue;
    int movable = 0;  // unpinned tasks on the queue
    bool throttled = false;
    LoadAverage load_average;  // of the tasks that are here, or slept here
    Picoseconds idle_since = never;
    Picoseconds mean_idle_time = 0;
    // Recent chances to pull a task, those that got one, and the odds in 1024 of taking the next chance.
    int pull_chances = 512;
    int pull_successes = 256;
    int pull_odds = 512;
    Picoseconds next_balance = 0;
    int failed_balances = 0;
    CpuId last_compared = none;
  };

  [[nodiscard]] bool is_stopped(CpuId cpu) const { return cpus_[cpu].throttled && !throttle_on_return_; }
  // A stopped queue looks empty, as in Linux, so its CPU attracts wake-ups.
  [[nodiscard]] int runnable(CpuId cpu) const { return is_stopped(cpu) ? 0 : cpus_[cpu].queue->runnable(); }
  bool enqueue(Task& task, CpuId cpu, Arrival arrival);
  void note_change(Task& task, int added);
  void update_map(CpuId cpu);
  void end_idle_spell(CpuId cpu);

  // placement.cpp
  void assign_first_cpus(const Machine& machine, const KernelSetup& setup, bool for_good);
  CpuId choose_cpu(Task& task, Waker waker);
  [[nodiscard]] bool follows_waker(const Task& task, Waker waker) const;
  CpuId idle_cpu_near(CpuId target, Task& task);

  // balancing.cpp
  void pull_unless_backing_off(CpuId cpu);
  bool pull(CpuId cpu);
  bool move_one(CpuId from, Migration& migration, bool even_if_hot);
  [[nodiscard]] bool is_worth_moving(CpuId from, CpuId to) const;
  CpuId least_loaded_peer(CpuId cpu);

  const EventQueue& clock_;
  Picoseconds cache_hot_;
  Picoseconds balance_interval_;
  Picoseconds idle_balance_cost_;
  std::int64_t balances_before_hot_;
  bool idle_balance_backoff_;
  bool throttle_on_return_;
  Random random_;
  CpuMap map_;
  std::vector<Task> tasks_;
  std::vector<PerCpu> cpus_;
  int runnable_ = 0;  // on all CPUs
};

}  // namespace spinlab
