#pragma once

#include <memory>

#include "kernel/kernel_settings.h"
#include "kernel/task.h"
#include "kernel/task_tree.h"

namespace spinlab {

enum class Arrival { woken, moved };

// One CPU's runnable tasks: the running one, and a tree of those that wait. A subclass is a policy.
class RunQueue {
 public:
  virtual ~RunQueue() = default;

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] Task* running() const { return running_; }
  [[nodiscard]] const TaskTree& waiting() const { return waiting_; }

  // `previous` is the queue that the task was on last. These two say whether the running task should go.
  bool add(Task& task, const RunQueue& previous, Arrival arrival, Picoseconds now);
  bool tick(Picoseconds now);

  void remove(Task& task, Picoseconds now);
  // Decides who runs from now on. Null if the queue is empty.
  Task* pick(Picoseconds now);
  // The running task would rather not be picked next.
  void yield(Picoseconds now);

 protected:
  // The running task's virtual runtime has just grown by `ran`. True if that ends its turn.
  virtual bool charge(Picoseconds /*ran*/) { return false; }
  [[nodiscard]] virtual bool turn_ends_at_tick() const { return false; }
  [[nodiscard]] virtual bool preempts(const Task& /*woken*/) const { return false; }
  [[nodiscard]] virtual Picoseconds lag_of(const Task& departed) const { return departed.lag; }

  // size() counts the task for leave(), and not yet for place().
  virtual void place(Task& /*task*/, Arrival /*arrival*/) {}
  virtual void leave(Task& /*task*/) {}
  virtual void give_way() {}
  virtual Picoseconds key_of(const Task& task) = 0;
  // One of the waiting tasks or the running one, whose turn then begins. The queue is not empty.
  virtual Task* begin_turn() = 0;

 private:
  bool account(Picoseconds now);

  TaskTree waiting_;
  Task* running_ = nullptr;
  int size_ = 0;
  Picoseconds accounted_until_ = 0;
};

// `scale` multiplies the scheduler's times.
std::unique_ptr<RunQueue> make_cfs_queue(const KernelSettings& settings, int scale);
std::unique_ptr<RunQueue> make_eevdf_queue(const KernelSettings& settings, int scale);
std::unique_ptr<RunQueue> make_run_queue(const KernelSettings& settings, int machine_cpus);

}  // namespace spinlab
