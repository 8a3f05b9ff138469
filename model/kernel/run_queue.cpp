#include "kernel/run_queue.h"

#include <algorithm>
#include <bit>

namespace spinlab {
namespace {

// The bare kernel's policy: a task keeps its CPU until it gives it up.
class FifoQueue final : public RunQueue {
  Picoseconds key_of(const Task& /*task*/) override { return ++arrivals_; }
  [[nodiscard]] Task* best() const override {
    Task* first = waiting().first();
    return first != nullptr ? first : running();
  }

  Picoseconds arrivals_ = 0;
};

}  // namespace

bool RunQueue::add(Task& task, const RunQueue& previous, Arrival arrival, Picoseconds now) {
  bool turn_over = (!task.asleep_on_queue || accounts_before_requeue()) && account(now);
  if (task.asleep_on_queue && keeps_place(task)) {
    end_sleep_on_queue(task);
  } else {
    if (task.asleep_on_queue) take_off(task);
    task.lag = previous.lag_of(task);
    place(task, arrival);
    waiting_.insert(task, key_of(task));
    ++size_;
  }
  turn_over |= account(now);
  return running_ != nullptr && (preempts(task) || turn_over);
}

bool RunQueue::tick(Picoseconds now) {
  return account(now) || (running_ != nullptr && size_ > 1 && turn_ends_at_tick());
}

void RunQueue::remove(Task& task, Picoseconds now) {
  account(now);
  take_off(task);
}

void RunQueue::sleep(Picoseconds now) {
  account(now);
  Task& task = *running_;
  if (!delays_dequeue(task)) return take_off(task);
  pause(now);
  task.asleep_on_queue = true;
  ++sleepers_;
}

Task* RunQueue::pick(Picoseconds now) {
  account(now);
  Task* next = best_awake();
  if (next == running_) return next;
  waiting_.erase(*next);
  pause(now);
  running_ = next;
  begin_turn(*next);
  return next;
}

Task* RunQueue::best_awake() {
  while (size_ > 0) {
    Task* next = best();
    if (!next->asleep_on_queue) return next;
    take_off(*next);
  }
  return nullptr;
}

void RunQueue::pause(Picoseconds now) {
  if (running_ == nullptr) return;
  account(now);
  waiting_.insert(*running_, key_of(*running_));
  running_ = nullptr;
}

void RunQueue::yield(Picoseconds now) {
  account(now);
  if (size_ > 1) give_way();
}

bool RunQueue::account(Picoseconds now) {
  const Picoseconds ran = now - accounted_until_;
  accounted_until_ = now;
  if (running_ == nullptr || ran == 0) return false;
  running_->vruntime += ran;
  return charge(ran) && size_ > 1;
}

void RunQueue::take_off(Task& task) {
  leave(task);
  if (&task == running_) {
    running_ = nullptr;
  } else {
    waiting_.erase(task);
  }
  --size_;
  if (task.asleep_on_queue) end_sleep_on_queue(task);
}

void RunQueue::end_sleep_on_queue(Task& task) {
  task.asleep_on_queue = false;
  --sleepers_;
}

std::unique_ptr<RunQueue> make_run_queue(const KernelSettings& settings, int machine_cpus) {
  // Linux's scale is 1 + floor(log2(CPUs)), and stops growing at 8 CPUs.
  const auto scale = static_cast<int>(std::bit_width(static_cast<unsigned>(std::min(machine_cpus, 8))));
  switch (settings.scheduler) {
    case SchedulerKind::cfs: return make_cfs_queue(settings, scale);
    case SchedulerKind::eevdf: return make_eevdf_queue(settings, scale);
    case SchedulerKind::bare: break;
  }
  return std::make_unique<FifoQueue>();
}

}  // namespace spinlab
