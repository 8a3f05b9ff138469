#include <algorithm>

#include "kernel/run_queue.h"

namespace spinlab {
namespace {

// The Completely Fair Scheduler of Linux 6.1: the task with the least virtual runtime runs.
class CfsQueue final : public RunQueue {
 public:
  CfsQueue(const KernelSettings& settings, int scale)
      : latency_(settings.latency * scale),
        min_granularity_(settings.min_granularity * scale),
        wakeup_granularity_(settings.wakeup_granularity * scale) {}

 private:
  bool charge(Picoseconds ran) override {
    turn_length_ += ran;
    min_vruntime_ = std::max(min_vruntime_, leftmost()->vruntime);
    return false;
  }

  [[nodiscard]] bool turn_ends_at_tick() const override {
    const Picoseconds share = std::max(latency_ / size(), min_granularity_);
    if (turn_length_ > share) return true;
    return turn_length_ >= min_granularity_ && running()->vruntime - waiting().first()->vruntime > share;
  }

  [[nodiscard]] bool preempts(const Task& woken) const override {
    return running()->vruntime - woken.vruntime > wakeup_granularity_;
  }

  // A sleeper's virtual runtime stands still while its queue's moves on.
  [[nodiscard]] Picoseconds lag_of(const Task& departed) const override {
    return min_vruntime_ - departed.vruntime;
  }

  void place(Task& task, Arrival arrival) override {
    const Picoseconds sleeper_credit = latency_ / 2;
    task.vruntime =
        min_vruntime_ - (arrival == Arrival::woken ? std::min(task.lag, sleeper_credit) : task.lag);
  }

  void give_way() override { skip_running_ = true; }

  Picoseconds key_of(const Task& task) override { return task.vruntime; }

  [[nodiscard]] Task* best() const override {
    Task* next = leftmost();
    // A yield is honoured unless that would be too unfair to the task that made it.
    return skip_running_ && !preempts_first(*next) ? waiting().first() : next;
  }

  void begin_turn() override {
    skip_running_ = false;
    turn_length_ = 0;
  }

  [[nodiscard]] bool preempts_first(const Task& task) const {
    return waiting().first()->vruntime - task.vruntime > wakeup_granularity_;
  }

  [[nodiscard]] Task* leftmost() const {
    Task* first = waiting().first();
    if (first == nullptr) return running();
    return running() != nullptr && running()->vruntime < first->vruntime ? running() : first;
  }

  Picoseconds latency_;
  Picoseconds min_granularity_;
  Picoseconds wakeup_granularity_;
  Picoseconds min_vruntime_ = 0;  // never goes back
  Picoseconds turn_length_ = 0;
  bool skip_running_ = false;
};

}  // namespace

std::unique_ptr<RunQueue> make_cfs_queue(const KernelSettings& settings, int scale) {
  return std::make_unique<CfsQueue>(settings, scale);
}

}  // namespace spinlab
