#pragma once

#include <vector>

#include "simulation/meter.h"
#include "simulation/recent_events.h"
#include "simulation/run_spec.h"

namespace spinlab {

// Who holds and who waits for each lock, known from the brackets round its code and not from the code.
// It checks mutual exclusion and keeps the locks' metrics.
class LockLedger {
 public:
  struct Hold {
    LockId lock = none;
    bool shared = false;
    bool leaving = false;  // its thread has passed the write that will end it
    Picoseconds since = 0;
  };

  struct Account {
    LockId waiting_for = none;
    // A lock is held until its release first changes memory: that write can wait long for the line.
    LockId releasing = none;
    Picoseconds waiting_since = 0;
    bool preempted = false;
    std::vector<Hold> held;  // in the order of taking
  };

  struct Lock {
    int group = 0;
    int holders = 0;
    bool shared = false;
    int waiters = 0;
    int absent_holders = 0;  // off their CPUs
    int preempted_waiters = 0;
    ThreadId last_taker = none;
    Picoseconds last_acquired = 0;
    Picoseconds stalled_from = never;
    Picoseconds stalled_before = 0;
  };

  LockLedger(const RunSpec& spec, Meter& meter, RecentEvents& recent);

  [[nodiscard]] const Account& account(ThreadId thread) const { return accounts_[thread]; }
  [[nodiscard]] const Lock& lock(LockId id) const { return locks_[id]; }
  [[nodiscard]] int lock_count() const { return static_cast<int>(locks_.size()); }
  LockResult& metrics_of(LockId id) { return meter_.totals().locks[locks_[id].group]; }

  void begin_wait(ThreadId thread, LockId id, Picoseconds time) {
    accounts_[thread].waiting_for = id;
    accounts_[thread].waiting_since = time;
    ++locks_[id].waiters;
    recent_.add(RecentEvents::Kind::began_waiting, time, thread, id);
  }

  // False if the lock already had a holder that excludes this one. report_two_holders() then ends the run.
  bool acquire(ThreadId thread, LockId id, bool shared, Picoseconds time);
  [[noreturn]] void report_two_holders(ThreadId thread, LockId id) const;
  // False if the thread does not hold the lock in that mode.
  bool begin_release(ThreadId thread, LockId id, bool shared);
  // The lock whose release the thread has begun, or `none`. The caller must complete it.
  LockId take_release(ThreadId thread) {
    return accounts_[thread].releasing == none ? none : mark_leaving(accounts_[thread]);
  }
  Hold complete_release(ThreadId thread, LockId id, Picoseconds time);
  [[nodiscard]] bool is_in_critical_section(ThreadId thread) const;

  void switch_out(ThreadId thread, SwitchCause cause, Picoseconds time);
  void switch_in(ThreadId thread, Picoseconds time);

  // How long in all, up to `time`, the lock has been waiting for a thread that is off its CPU.
  [[nodiscard]] Picoseconds stalled_time(LockId id, Picoseconds time) const {
    return locks_[id].stalled_before + std::max<Picoseconds>(0, time - locks_[id].stalled_from);
  }

  [[nodiscard]] bool holds(ThreadId thread, LockId id) const;
  void count_open_waits(RunResult& result, Picoseconds end) const;

 private:
  static LockId mark_leaving(Account& account);
  void count_absence(Account& account, int change, Picoseconds time);
  void review_stall(LockId id, Picoseconds time);

  const Program& program_;
  Meter& meter_;
  RecentEvents& recent_;
  std::vector<Lock> locks_;
  std::vector<Account> accounts_;
};

}  // namespace spinlab
