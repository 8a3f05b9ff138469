#include "simulation/stragglers.h"

#include <fmt/format.h>

#include "program/source_lines.h"
#include "simulation/diagnosis.h"
#include "simulation/run_ended.h"

namespace spinlab {

bool Stragglers::wants_overtime(Picoseconds patience) {
  const Picoseconds now = world_.queue.now();
  const Picoseconds closed = world_.meter.closes();
  Picoseconds latest_start = none;
  for (ThreadId thread = 0; thread < world_.thread_count(); ++thread) {
    const LockLedger::Account& account = world_.locks.account(thread);
    if (account.waiting_for == none || account.waiting_since > closed) continue;
    latest_start = std::max(latest_start, account.waiting_since);
    const LockLedger::Lock& lock = world_.locks.lock(account.waiting_for);
    if (lock.holders == 0 && now - std::max(alone_since_, lock.last_acquired) >= patience) {
      throw RunEnded(
          RunStatus::broken,
          fmt::format("hung: thread {} has waited for '{}' since {}, and does not take it even when it "
                      "lies free (if so long a wait is meant, raise `watchdog`)",
                      thread, lock_name(world_.program, account.waiting_for),
                      exact_time(account.waiting_since)));
    }
  }
  // A lock that is still held, or still changing hands, proves nothing.
  if (latest_start == none || now - alone_since_ >= 2 * patience) return false;
  if (alone_since_ == never &&
      (manner_ == Manner::hasty || now - latest_start >= world_.spec.duration / 10)) {
    alone_since_ = now;
    for (ThreadState& thread : world_.threads) thread.told_to_stop = true;
  }
  const Picoseconds wait = std::clamp((now - closed) / 2, microsecond, std::max(microsecond, patience / 4));
  world_.queue.schedule(window_edge_event, now + wait);
  return true;
}

}  // namespace spinlab
