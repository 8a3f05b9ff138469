#pragma once

#include <algorithm>
#include <vector>

#include "simulation/lock_ledger.h"
#include "simulation/meter.h"
#include "simulation/observer.h"

namespace spinlab {

// Where each CPU's time goes: to which activity, and in user mode to which instruction.
class TimeAccounts {
 public:
  TimeAccounts(std::size_t cpu_count, Meter& meter, LockLedger& locks)
      : meter_(meter),
        locks_(locks),
        instruction_time_(meter.totals().instruction_time.data()),
        accounts_(cpu_count) {}

  void set_observer(Observer* observer) { observer_ = observer; }

  [[nodiscard]] int charged_pc(CpuId cpu) const { return accounts_[cpu].pc; }
  [[nodiscard]] Activity activity(CpuId cpu) const { return accounts_[cpu].activity; }

  // From `time` on, the CPU's time goes to the instruction at `pc`.
  void charge(CpuId cpu, int pc, Picoseconds time) {
    const Account& account = accounts_[cpu];
    instruction_time_[account.pc] += time - account.pc_since;
    start_charging(cpu, pc, time);
  }

  // The same, but the time until now goes to no instruction.
  void start_charging(CpuId cpu, int pc, Picoseconds time) {
    accounts_[cpu].pc = pc;
    accounts_[cpu].pc_since = time;
  }

  void add_skipped_time(int pc, Picoseconds time) { instruction_time_[pc] += time; }

  void set_activity(CpuId cpu, Activity activity, Picoseconds time) {
    book_activity(accounts_[cpu], time);
    accounts_[cpu].activity = activity;
    if (observer_ != nullptr) [[unlikely]]
      observer_->on_activity(cpu, activity, time);
  }

  void begin_spinning(CpuId cpu, LockId lock, Picoseconds time) {
    set_activity(cpu, Activity::spin_on_running, time);
    accounts_[cpu].spinning_on = lock;
    accounts_[cpu].stalled_time_then = locks_.stalled_time(lock, time);
  }

  // Books everything up to `now`.
  void settle(CpuId cpu, bool in_user_mode, Picoseconds now) {
    Account& account = accounts_[cpu];
    book_activity(account, std::max(now, account.activity_since));
    if (in_user_mode) charge(cpu, account.pc, std::max(now, account.pc_since));
  }

 private:
  struct Account {
    int pc = 0;
    Activity activity = Activity::idle;
    LockId spinning_on = none;
    Picoseconds pc_since = 0;
    Picoseconds activity_since = 0;
    Picoseconds stalled_time_then = 0;  // of the lock that it spins on
  };

  void book_activity(Account& account, Picoseconds time) {
    Picoseconds spent = meter_.part_inside(account.activity_since, time);
    account.activity_since = time;
    auto& totals = meter_.totals().cpu_time;
    if (account.activity == Activity::spin_on_running) {
      locks_.metrics_of(account.spinning_on).spin_time += spent;
      const Picoseconds stalled_time = locks_.stalled_time(account.spinning_on, time);
      const Picoseconds stalled = std::clamp<Picoseconds>(stalled_time - account.stalled_time_then, 0, spent);
      account.stalled_time_then = stalled_time;
      totals[static_cast<int>(Activity::spin_on_preempted)] += stalled;
      spent -= stalled;
    }
    totals[static_cast<int>(account.activity)] += spent;
  }

  Meter& meter_;
  LockLedger& locks_;
  Observer* observer_ = nullptr;
  Picoseconds* instruction_time_;
  std::vector<Account> accounts_;
};

}  // namespace spinlab
