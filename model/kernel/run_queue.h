#pragma once

#include <memory>

#include "kernel/kernel_settings.h"
#include "kernel/task.h"
#include "kernel/task_tree.h"

namespace spinlab {

enum class Arrival { woken, moved };

// One CPU's tasks: the running one, and a tree of those that wait. A subclass is a policy.
class RunQueue {
 public:
  virtual ~RunQueue() = default;

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int runnable() const { return size_ - sleepers_; }
  [[nodiscard]] Task* running() const { return running_; }
  [[nodiscard]] const TaskTree& waiting() const { return waiting_; }

  // `previous` is the queue that the task was on last. These two say whether the running task should go.
  bool add(Task& task, const RunQueue& previous, Arrival arrival, Picoseconds now);
  bool tick(Picoseconds now);

  void remove(Task& task, Picoseconds now);
  // The running task blocks. If it has had more than its share, the policy may keep it on the queue, asleep,
  // until the others have caught up. If it wakes before then, add() must be called on this same queue.
  void sleep(Picoseconds now);
  // Decides who runs from now on. Null if no task is runnable.
  Task* pick(Picoseconds now);
  // The running task goes back among those that wait, and nothing runs.
  void pause(Picoseconds now);
  // The running task would rather not be picked next.
  void yield(Picoseconds now);
  // How long the running task has until its slice ends; `never` if there is none, or no other task.
  [[nodiscard]] virtual Picoseconds slice_left(Picoseconds /*now*/) const { return never; }

 protected:
  // The running task's virtual runtime has just grown by `ran`. True if that ends its turn.
  virtual bool charge(Picoseconds /*ran*/) { return false; }
  virtual bool turn_ends_at_tick() { return false; }
  virtual bool preempts(Task& /*arrived*/) { return false; }
  // Whether a task that blocks stays queued, and whether it keeps its place if it wakes while still there.
  virtual bool delays_dequeue(Task& /*task*/) { return false; }
  [[nodiscard]] virtual bool keeps_place(const Task& /*sleeper*/) const { return false; }
  // Whether keeps_place() sees the running task's time up to the present, or only as last accounted.
  [[nodiscard]] virtual bool accounts_before_requeue() const { return true; }
  [[nodiscard]] virtual Picoseconds lag_of(const Task& departed) const { return departed.lag; }

  // place() comes just before size() grows, and leave() just before it shrinks.
  virtual void place(Task& /*task*/, Arrival /*arrival*/) {}
  virtual void leave(Task& /*task*/) {}
  virtual void give_way() {}
  virtual Picoseconds key_of(const Task& task) = 0;
  // Who should run: one of the waiting tasks, or the running one. The queue is not empty.
  [[nodiscard]] virtual Task* best() const = 0;
  // `next` takes the CPU from another task, or from none.
  virtual void begin_turn(const Task& /*next*/) {}

  // best(), after taking off each sleeper that it names. Null if that empties the queue.
  Task* best_awake();
  [[nodiscard]] Picoseconds accounted_until() const { return accounted_until_; }

 private:
  bool account(Picoseconds now);
  void take_off(Task& task);
  void end_sleep_on_queue(Task& task);

  TaskTree waiting_;
  Task* running_ = nullptr;
  int size_ = 0;
  int sleepers_ = 0;
  Picoseconds accounted_until_ = 0;
};

// `scale` multiplies the scheduler's times.
std::unique_ptr<RunQueue> make_cfs_queue(const KernelSettings& settings, int scale);
std::unique_ptr<RunQueue> make_eevdf_queue(const KernelSettings& settings, int scale);
std::unique_ptr<RunQueue> make_run_queue(const KernelSettings& settings, int machine_cpus);

}  // namespace spinlab
