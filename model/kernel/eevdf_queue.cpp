#include <algorithm>

#include "kernel/run_queue.h"

namespace spinlab {
namespace {

// Earliest Eligible Virtual Deadline First, as in Linux from 6.6. Only tasks that have not had more than
// their share, in virtual runtime, are eligible.
class EevdfQueue final : public RunQueue {
 public:
  EevdfQueue(const KernelSettings& settings, int scale)
      : slice_(settings.base_slice * scale),
        lag_limit_(slice_ + (settings.hz > 0 ? second / settings.hz : 0)),
        delayed_dequeue_(settings.delayed_dequeue),
        exact_sleeper_lag_(settings.exact_sleeper_lag) {}

  [[nodiscard]] Picoseconds slice_left(Picoseconds now) const override {
    if (running() == nullptr || size() == 1) return never;
    return running()->deadline - running()->vruntime - (now - accounted_until());
  }

 private:
  bool charge(Picoseconds ran) override {
    shift_average(ran, size());
    Task& task = *running();
    if (task.vruntime >= task.deadline) {
      task.deadline = task.vruntime + slice_;
      protected_ = false;
    }
    return !protected_;
  }

  // This is a real pick, so it also takes off the sleepers that have paid their debt.
  bool preempts(Task& arrived) override { return best_awake() == &arrived; }

  bool delays_dequeue(Task& task) override {
    task.lag = present_lag(task);
    return delayed_dequeue_ && task.lag < 0;
  }

  // A sleeper that wakes while still in debt keeps its deadline, which is earlier than a new one.
  [[nodiscard]] bool keeps_place(const Task& sleeper) const override {
    if (exact_sleeper_lag_) return lag_on_leaving(sleeper) == average_ - sleeper.vruntime;
    return sleeper.vruntime >= average_;
  }

  [[nodiscard]] bool accounts_before_requeue() const override { return exact_sleeper_lag_; }

  [[nodiscard]] Picoseconds present_lag(const Task& task) const {
    return std::clamp(average_ - task.vruntime, -lag_limit_, lag_limit_);
  }

  // Waiting asleep pays off a debt, but earns no credit. A sleeper's `lag` is that with which it blocked.
  [[nodiscard]] Picoseconds lag_on_leaving(const Task& task) const {
    const Picoseconds lag = present_lag(task);
    if (!task.asleep_on_queue) return lag;
    return std::min<Picoseconds>(exact_sleeper_lag_ ? std::max(lag, task.lag) : lag, 0);
  }

  void place(Task& task, Arrival arrival) override {
    const Picoseconds to_deadline = arrival == Arrival::moved ? task.deadline - task.vruntime : slice_;
    // Adding the task moves the average towards it and so shrinks its lag. Enlarging the lag first makes up
    // for that.
    const Picoseconds lag = size() == 0 ? 0 : task.lag + task.lag / size();
    task.vruntime = average_ - lag;
    task.deadline = task.vruntime + to_deadline;
    shift_average(-lag, size() + 1);
  }

  void leave(Task& task) override {
    task.lag = lag_on_leaving(task);
    if (size() > 1) shift_average(average_ - task.vruntime, size() - 1);
  }

  // An eligible task forfeits the rest of its slice.
  void give_way() override {
    Task& task = *running();
    if (task.vruntime > average_) return;
    const Picoseconds forfeit = task.deadline - task.vruntime;
    task.vruntime += forfeit;
    charge(forfeit);
  }

  Picoseconds key_of(const Task& task) override { return task.deadline; }

  void begin_turn(const Task& /*next*/) override { protected_ = true; }

  [[nodiscard]] Task* best() const override {
    Task* incumbent = running() != nullptr && running()->vruntime <= average_ ? running() : nullptr;
    if (incumbent != nullptr && protected_) return incumbent;
    Task* rival = waiting().first_with_vruntime_at_most(average_);
    if (rival == nullptr) return incumbent;
    return incumbent != nullptr && incumbent->deadline < rival->deadline ? incumbent : rival;
  }

  // The virtual runtimes' sum would overflow, so it is kept as average_ x tasks + remainder_.
  void shift_average(Picoseconds added, int tasks) {
    remainder_ += added;
    const Picoseconds step = remainder_ / tasks - (remainder_ % tasks < 0 ? 1 : 0);
    average_ += step;
    remainder_ -= step * tasks;
  }

  Picoseconds slice_;
  Picoseconds lag_limit_;
  bool delayed_dequeue_;
  bool exact_sleeper_lag_;
  Picoseconds average_ = 0;
  Picoseconds remainder_ = 0;
  // RUN_TO_PARITY: the running task has not reached the deadline that it was switched in with. Only a switch
  // renews this, so a task that has run alone for a slice gives way to any earlier deadline.
  bool protected_ = false;
};

}  // namespace

std::unique_ptr<RunQueue> make_eevdf_queue(const KernelSettings& settings, int scale) {
  return std::make_unique<EevdfQueue>(settings, scale);
}

}  // namespace spinlab
