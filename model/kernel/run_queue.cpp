#include "kernel/run_queue.h"

#include <algorithm>
#include <bit>

namespace spinlab {
namespace {

// The bare kernel's policy: a task keeps its CPU until it gives it up.
class FifoQueue final : public RunQueue {
  Picoseconds key_of(const Task& /*task*/) override { return ++arrivals_; }
  Task* begin_turn() override {
    Task* first = waiting().first();
    return first != nullptr ? first : running();
  }

  Picoseconds arrivals_ = 0;
};

}  // namespace

bool RunQueue::add(Task& task, const RunQueue& previous, Arrival arrival, Picoseconds now) {
  const bool turn_over = account(now);
  task.lag = previous.lag_of(task);
  place(task, arrival);
  waiting_.insert(task, key_of(task));
  ++size_;
  return turn_over || (running_ != nullptr && arrival == Arrival::woken && preempts(task));
}

bool RunQueue::tick(Picoseconds now) {
  return account(now) || (running_ != nullptr && size_ > 1 && turn_ends_at_tick());
}

void RunQueue::remove(Task& task, Picoseconds now) {
  account(now);
  leave(task);
  if (&task == running_) {
    running_ = nullptr;
  } else {
    waiting_.erase(task);
  }
  --size_;
}

Task* RunQueue::pick(Picoseconds now) {
  if (size_ == 0) return nullptr;
  account(now);
  Task* next = begin_turn();
  if (next != running_) {
    waiting_.erase(*next);
    if (running_ != nullptr) waiting_.insert(*running_, key_of(*running_));
    running_ = next;
  }
  return next;
}

void RunQueue::yield(Picoseconds now) {
  account(now);
  if (size_ > 1) give_way();
}

bool RunQueue::account(Picoseconds now) {
  const Picoseconds ran = now - accounted_until_;
  accounted_until_ = now;
  if (running_ == nullptr) return false;
  running_->vruntime += ran;
  return charge(ran) && size_ > 1;
}

std::unique_ptr<RunQueue> make_run_queue(const KernelSettings& settings, int machine_cpus) {
  // Linux's scale is 1 + floor(log2(CPUs)), and stops growing at 8 CPUs.
  const auto scale = static_cast<int>(std::bit_width(static_cast<unsigned>(std::min(machine_cpus, 8))));
  if (settings.scheduler == SchedulerKind::cfs) return make_cfs_queue(settings, scale);
  if (settings.scheduler == SchedulerKind::eevdf) return make_eevdf_queue(settings, scale);
  return std::make_unique<FifoQueue>();
}

}  // namespace spinlab
