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
        delayed_dequeue_(settings.delayed_dequeue) {}

 private:
  bool charge(Picoseconds ran) override {
    shift_average(ran, size());
    Task& task = *running();
    if (task.vruntime >= task.deadline) {
      task.deadline = task.vruntime + slice_;
      protected_ = size() == 1;
    }
    return !protected_;
  }

  [[nodiscard]] bool preempts(const Task& woken) const override { return best() == &woken; }

  [[nodiscard]] bool keeps_while_asleep(const Task& task) const override {
    return delayed_dequeue_ && task.vruntime > average_;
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
    task.lag = std::clamp(average_ - task.vruntime, -lag_limit_, lag_limit_);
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

  void begin_turn() override { protected_ = true; }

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
  Picoseconds average_ = 0;
  Picoseconds remainder_ = 0;
  bool protected_ = false;  // the running task has not reached the deadline that it was picked with
};

}  // namespace

std::unique_ptr<RunQueue> make_eevdf_queue(const KernelSettings& settings, int scale) {
  return std::make_unique<EevdfQueue>(settings, scale);
}

}  // namespace spinlab
