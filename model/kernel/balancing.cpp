// Moving waiting tasks between CPUs.

#include <algorithm>

#include "kernel/scheduler.h"

namespace spinlab {
namespace {

// Bounds on each search, so that its cost grows with neither the machine nor the number of threads.
constexpr int most_tasks_tried = 32;
constexpr int most_queues_tried = 4;
constexpr int most_peers_compared = 128;

}  // namespace

// Linux's NI_RANDOM: a CPU takes its chance to pull about as often as pulling has succeeded. A success counts
// for the chances that were skipped too.
void Scheduler::pull_unless_backing_off(CpuId cpu) {
  if (!idle_balance_backoff_) {
    pull(cpu);
    return;
  }
  if (map_.nearest_overloaded(cpu) == none) return;
  constexpr int all = 1024;
  PerCpu& state = cpus_[cpu];
  const int odds = state.pull_odds + 1;
  if (static_cast<int>(random_.below(all)) <= odds && pull(cpu))
    state.pull_successes += (all + odds / 2) / odds;
  if (++state.pull_chances < all) return;
  state.pull_odds = std::min(state.pull_successes, all);
  state.pull_chances /= 2;
  state.pull_successes /= 2;
}

// Like Linux, it tries the busiest queue alone, and leaves cache-hot tasks where they are.
bool Scheduler::pull(CpuId cpu) {
  const CpuId first = map_.nearest_overloaded(cpu);
  if (first == none) return false;
  CpuId busiest = first;
  CpuId other = map_.nearest_overloaded(first);
  for (int tried = 1; tried < most_queues_tried && other != first; ++tried) {
    if (runnable(other) > runnable(busiest)) busiest = other;
    other = map_.nearest_overloaded(other);
  }
  Migration migration{cpu};
  return move_one(busiest, migration, false);
}

bool Scheduler::move_one(CpuId from, Migration& migration, bool even_if_hot) {
  const TaskTree& waiting = cpus_[from].queue->waiting();
  Task* task = waiting.last_movable(clock_.now(), most_tasks_tried);
  if (task == nullptr && even_if_hot) task = waiting.last_movable(never, most_tasks_tried);
  if (task == nullptr) return false;
  remove(task->id);
  migration.preempts |= enqueue(*task, migration.to, Arrival::moved);
  return true;
}

// Idle CPUs have no tick, so a busy CPU pushes tasks to them.
Migration Scheduler::balance(CpuId cpu) {
  PerCpu& state = cpus_[cpu];
  if (runnable(cpu) < 2 || state.movable == 0 || state.throttled) return {};
  Migration migration{map_.nearest_idle(cpu)};
  if (migration.to == none || cpus_[migration.to].throttled) {
    if (clock_.now() < state.next_balance) return {};
    state.next_balance = clock_.now() + balance_interval_;
    migration.to = least_loaded_peer(cpu);
  }
  const bool even_if_hot = state.failed_balances >= balances_before_hot_;
  int moved = 0;
  while (moved < most_tasks_tried && is_worth_moving(cpu, migration.to) &&
         move_one(cpu, migration, even_if_hot))
    ++moved;
  state.failed_balances =
      moved == 0 && runnable(cpu) > runnable(migration.to) ? state.failed_balances + 1 : 0;
  return moved > 0 ? migration : Migration{};
}

// A move between queues that differ by one only swaps their lengths. Linux makes it all the same after enough
// failures, since each halves the weight that it gives a task. So threads take turns on the longer queues.
bool Scheduler::is_worth_moving(CpuId from, CpuId to) const {
  const int difference = runnable(from) - runnable(to);
  if (difference != 1) return difference > 1;
  constexpr int imbalance_percent = 117;
  if (runnable(to) == 0 || 100 * runnable(from) <= imbalance_percent * runnable(to)) return false;
  const std::int64_t cpus = map_.size();
  const std::int64_t imbalance = std::min(runnable(from) * cpus - runnable_, runnable_ - runnable(to) * cpus);
  return imbalance > 0 && cpus >> std::min(cpus_[from].failed_balances, 31) <= imbalance;
}

CpuId Scheduler::least_loaded_peer(CpuId cpu) {
  CpuId least = cpu;
  CpuId& peer = cpus_[cpu].last_compared;
  for (int left = std::min(map_.size(), most_peers_compared); left > 0; --left) {
    peer = map_.after(peer);
    if (!cpus_[peer].throttled && runnable(peer) < runnable(least)) least = peer;
  }
  // Starts from elsewhere next time, so that ties do not always go to one CPU.
  peer = map_.after(peer);
  return least;
}

}  // namespace spinlab
