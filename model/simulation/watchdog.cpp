#include "simulation/watchdog.h"

#include <fmt/format.h>

#include <algorithm>

#include "kernel/kernel_advice.h"
#include "program/source_lines.h"
#include "simulation/diagnosis.h"
#include "simulation/run_ended.h"

namespace spinlab {
namespace {

// Under a scheduler, a sound lock can wait as long as its next holder waits for a CPU.
Picoseconds least_limit_for(const RunSpec& spec) {
  if (spec.watchdog > 0) return spec.watchdog;
  return longest_wait_for_a_cpu(spec.kernel, static_cast<int>(spec.pinned_to.size()),
                                static_cast<int>(spec.cpus.size()));
}

}  // namespace

Watchdog::Watchdog(World& world) : world_(world), least_limit_(least_limit_for(world.spec)) {
  world.queue.schedule(watchdog_event, least_limit_ / 4 + 1);
}

Picoseconds Watchdog::limit() const {
  return world_.spec.watchdog > 0 ? least_limit_ : least_limit_ + 4 * world_.progress.longest_delay();
}

void Watchdog::check() {
  const Stall stall = oldest_stall();
  if (world_.queue.now() - stall.since >= limit()) give_up(stall);
  requests_at_last_check_ = world_.meter.all_requests();
  world_.queue.schedule(watchdog_event, world_.queue.now() + limit() / 4 + 1);
}

bool Watchdog::wants_overtime() {
  // Where long sleeps explain the stall, a verdict would take many times longer than the run.
  if (limit() > 2 * least_limit_ && is_long_delay_under_way()) return false;
  const Picoseconds window = world_.spec.duration;
  if (oldest_stall().since > world_.meter.closes() - window / 4) return false;
  const Picoseconds now = world_.queue.now();
  world_.queue.schedule(window_edge_event, now + std::max(window / 4 + 1, now - world_.meter.closes()));
  return true;
}

bool Watchdog::is_long_delay_under_way() const {
  const Picoseconds soon = world_.queue.now() + millisecond;
  const auto works_on = [&](const CpuState& cpu) {
    return cpu.mode == CpuMode::working && world_.queue.time_of(cpu.event) > soon;
  };
  const auto has_work_left = [](const ThreadState& thread) { return thread.work_left > millisecond; };
  return world_.progress.kernel_delays_end() > soon || std::ranges::any_of(world_.cpus, works_on) ||
         std::ranges::any_of(world_.threads, has_work_left);
}

Watchdog::Stall Watchdog::oldest_stall() const {
  Stall on_lock{.since = never};
  Picoseconds progress = world_.progress.last_operation();
  for (LockId lock = 0; lock < world_.locks.lock_count(); ++lock) {
    progress = std::max(progress, world_.locks.lock(lock).last_acquired);
  }
  for (ThreadId thread = 0; thread < world_.thread_count(); ++thread) {
    const LockLedger::Account& account = world_.locks.account(thread);
    if (account.waiting_for == none) continue;
    const Picoseconds since =
        std::max(account.waiting_since, world_.locks.lock(account.waiting_for).last_acquired);
    if (since < on_lock.since) on_lock = {since, account.waiting_for};
  }
  if (on_lock.lock != none) {
    on_lock.since = std::max(on_lock.since, progress_of_holders(on_lock.lock));
    // A lock is the better explanation when it stuck at about the same time as everything else.
    if (on_lock.since < progress + limit() / 2) return on_lock;
  }
  // Locks that keep changing hands do not excuse for ever a workload that never finishes an operation.
  return {std::min(progress, world_.progress.last_operation() + 100 * least_limit_), none};
}

// A holder may itself be queueing for a lock that is moving.
Picoseconds Watchdog::progress_of_holders(LockId lock) const {
  Picoseconds progress = 0;
  for (int depth = 0; depth < world_.locks.lock_count() && lock != none; ++depth) {
    LockId next = none;
    for (ThreadId thread = 0; thread < world_.thread_count() && next == none; ++thread) {
      if (world_.locks.holds(thread, lock)) next = world_.locks.account(thread).waiting_for;
    }
    if (next != none) progress = std::max(progress, world_.locks.lock(next).last_acquired);
    lock = next;
  }
  return progress;
}

void Watchdog::give_up(const Stall& stall) const {
  const bool busy = world_.meter.all_requests() != requests_at_last_check_;
  const bool held = stall.lock != none && world_.locks.lock(stall.lock).holders > 0;
  const std::string symptom =
      stall.lock == none ? "no operation has finished"
                         : fmt::format("no waiter has acquired '{}'", lock_name(world_.program, stall.lock));
  throw RunEnded(RunStatus::broken,
                 fmt::format("{}: {} since {} (if so long a wait is meant, raise `watchdog`)",
                             busy && !held ? "livelock" : "deadlock", symptom, exact_time(stall.since)));
}

}  // namespace spinlab
