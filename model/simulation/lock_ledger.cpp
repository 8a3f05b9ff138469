#include "simulation/lock_ledger.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "program/source_lines.h"
#include "simulation/run_ended.h"

namespace spinlab {
namespace {

// A thread that nests more locks than this allocates, once.
constexpr int usual_nesting = 8;

// A lock that lies free for longer than any hand-off takes, with a waiter preempted, is being kept for
// that waiter, as queue locks do. This only labels spinning time; it changes no behaviour.
constexpr Picoseconds longest_handoff = 20 * microsecond;

auto find_hold(std::vector<LockLedger::Hold>& held, LockId id) {
  return std::find_if(held.rbegin(), held.rend(), [id](const auto& hold) { return hold.lock == id; });
}

}  // namespace

LockLedger::LockLedger(const RunSpec& spec, Meter& meter, RecentEvents& recent)
    : program_(*spec.program), meter_(meter), recent_(recent), accounts_(spec.pinned_to.size()) {
  for (int group = 0; group < static_cast<int>(program_.locks.size()); ++group) {
    const LockGroup& declared = program_.locks[group];
    locks_.resize(std::max<std::size_t>(locks_.size(), declared.first + declared.count));
    std::fill_n(locks_.begin() + declared.first, declared.count, Lock{.group = group});
  }
  for (Account& account : accounts_) account.held.reserve(usual_nesting);
}

bool LockLedger::acquire(ThreadId thread, LockId id, bool shared, Picoseconds time) {
  Lock& lock = locks_[id];
  Account& account = accounts_[thread];
  account.waiting_for = none;
  account.held.push_back({.lock = id, .shared = shared, .since = time});
  recent_.add(RecentEvents::Kind::acquired, time, thread, id);
  const bool excludes = lock.holders == 0 || (shared && lock.shared);
  --lock.waiters;
  ++lock.holders;
  lock.shared = shared;
  lock.last_taker = thread;
  lock.last_acquired = time;
  if (lock.stalled_from != never) review_stall(id, time);
  if (excludes && meter_.covers(time)) {
    ++metrics_of(id).acquisitions;
    metrics_of(id).waits.add(time - account.waiting_since);
  }
  return excludes;
}

bool LockLedger::begin_release(ThreadId thread, LockId id, bool shared) {
  Account& account = accounts_[thread];
  const auto hold = find_hold(account.held, id);
  if (hold == account.held.rend() || hold->shared != shared) return false;
  account.releasing = id;
  return true;
}

LockId LockLedger::mark_leaving(Account& account) {
  find_hold(account.held, account.releasing)->leaving = true;
  return std::exchange(account.releasing, none);
}

bool LockLedger::is_in_critical_section(ThreadId thread) const {
  return !std::ranges::all_of(accounts_[thread].held, &Hold::leaving);
}

LockLedger::Hold LockLedger::complete_release(ThreadId thread, LockId id, Picoseconds time) {
  Account& account = accounts_[thread];
  const auto place = find_hold(account.held, id);
  const Hold hold = *place;
  account.held.erase(std::next(place).base());
  --locks_[hold.lock].holders;
  if (locks_[hold.lock].preempted_waiters > 0) review_stall(hold.lock, time);
  recent_.add(RecentEvents::Kind::released, time, thread, hold.lock);
  if (meter_.covers(time)) {
    ++metrics_of(hold.lock).holds;
    metrics_of(hold.lock).hold_time += time - hold.since;
  }
  return hold;
}

void LockLedger::switch_out(ThreadId thread, SwitchCause cause, Picoseconds time) {
  Account& account = accounts_[thread];
  account.preempted = is_preemption(cause) || cause == SwitchCause::yielded;
  count_absence(account, 1, time);
  if (!meter_.covers(time)) return;
  if (account.preempted && cause != SwitchCause::stolen) ++meter_.totals().preemptions;
  if (cause == SwitchCause::blocked && account.waiting_for != none) ++metrics_of(account.waiting_for).sleeps;
  if (!is_preemption(cause)) return;
  for (const Hold& hold : account.held) ++metrics_of(hold.lock).holder_preemptions[static_cast<int>(cause)];
}

void LockLedger::switch_in(ThreadId thread, Picoseconds time) {
  count_absence(accounts_[thread], -1, time);
}

void LockLedger::count_absence(Account& account, int change, Picoseconds time) {
  for (const Hold& hold : account.held) {
    locks_[hold.lock].absent_holders += change;
    review_stall(hold.lock, time);
  }
  if (account.waiting_for != none && account.preempted) {
    locks_[account.waiting_for].preempted_waiters += change;
    review_stall(account.waiting_for, time);
  }
}

void LockLedger::review_stall(LockId id, Picoseconds time) {
  Lock& lock = locks_[id];
  if (lock.absent_holders > 0) {
    lock.stalled_from = std::min(lock.stalled_from, time);
  } else if (lock.holders == 0 && lock.preempted_waiters > 0) {
    lock.stalled_from = std::min(lock.stalled_from, time + longest_handoff);
  } else {
    lock.stalled_before = stalled_time(id, time);
    lock.stalled_from = never;
  }
}

bool LockLedger::holds(ThreadId thread, LockId id) const {
  const std::vector<Hold>& held = accounts_[thread].held;
  return std::any_of(held.begin(), held.end(), [id](const Hold& hold) { return hold.lock == id; });
}

void LockLedger::report_two_holders(ThreadId thread, LockId id) const {
  ThreadId rival = thread;
  for (ThreadId other = 0; other < static_cast<int>(accounts_.size()) && rival == thread; ++other) {
    if (holds(other, id)) rival = other;
  }
  throw RunEnded(RunStatus::broken,
                 fmt::format("two holders: thread {} acquired '{}' while thread {} held it", thread,
                             lock_name(program_, id), rival));
}

void LockLedger::count_open_waits(RunResult& result, Picoseconds end) const {
  for (const Account& account : accounts_) {
    if (account.waiting_for == none || account.waiting_since >= end) continue;
    LockResult& metrics = result.locks[locks_[account.waiting_for].group];
    metrics.waits.add(end - account.waiting_since);
    metrics.cut_off.add(end - account.waiting_since);
    ++metrics.cut_off_waits;
    if (2 * (end - account.waiting_since) >= result.window) ++result.starved_threads;
  }
}

}  // namespace spinlab
