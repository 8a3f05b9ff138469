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

  bool turn_ends_at_tick() override {
    const Picoseconds share = std::max(latency_ / size(), min_granularity_);
    if (turn_length_ > share) {
      forget_buddy(*running());
      return true;
    }
    return turn_length_ >= min_granularity_ && running()->vruntime - waiting().first()->vruntime > share;
  }

  bool preempts(Task& arrived) override {
    if (!leads(*running(), arrived)) return false;
    next_ = &arrived;
    if (size() * min_granularity_ >= latency_) last_ = running();
    return true;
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

  void leave(Task& task) override { forget_buddy(task); }

  void give_way() override {
    forget_buddy(*running());
    skip_ = running();
  }

  Picoseconds key_of(const Task& task) override { return task.vruntime; }

  // A buddy is honoured unless that would be too unfair to the leftmost task.
  [[nodiscard]] Task* best() const override {
    Task* first = leftmost();
    for (Task* buddy : {next_, last_, first == skip_ ? runner_up() : nullptr}) {
      if (buddy != nullptr && !leads(*buddy, *first)) return buddy;
    }
    return first;
  }

  void begin_turn(const Task& next) override {
    forget_buddy(next);
    turn_length_ = 0;
  }

  void forget_buddy(const Task& task) {
    for (Task** buddy : {&next_, &last_, &skip_}) {
      if (*buddy == &task) *buddy = nullptr;
    }
  }

  [[nodiscard]] bool leads(const Task& task, const Task& other) const {
    return task.vruntime - other.vruntime > wakeup_granularity_;
  }

  [[nodiscard]] Task* leftmost() const { return or_running_if_earlier(waiting().first()); }

  [[nodiscard]] Task* runner_up() const {
    return leftmost() == running() ? waiting().first() : or_running_if_earlier(waiting().second());
  }

  [[nodiscard]] Task* or_running_if_earlier(Task* task) const {
    if (task == nullptr) return running();
    return running() != nullptr && running()->vruntime < task->vruntime ? running() : task;
  }

  Picoseconds latency_;
  Picoseconds min_granularity_;
  Picoseconds wakeup_granularity_;
  Picoseconds min_vruntime_ = 0;  // never goes back
  Picoseconds turn_length_ = 0;
  // Linux's buddies: the task that won a preemption, the one that lost it on a long queue, and one that
  // yielded.
  Task* next_ = nullptr;
  Task* last_ = nullptr;
  Task* skip_ = nullptr;
};

}  // namespace

std::unique_ptr<RunQueue> make_cfs_queue(const KernelSettings& settings, int scale) {
  return std::make_unique<CfsQueue>(settings, scale);
}

}  // namespace spinlab
