#pragma once

#include <cstddef>
#include <vector>

#include "engine/ids.h"
#include "engine/time.h"

namespace spinlab {

// The accounts of Linux's bandwidth control, which is behind a container's `cpu.max`. One pool is filled each
// period, and CPUs draw time from it a slice at a time. A CPU learns that it has run out only when it next
// does its accounts, so it can be in debt.
class CpuQuota {
 public:
  // These are constants of Linux's kernel/sched/fair.c.
  static constexpr Picoseconds slice = 5 * millisecond;
  static constexpr Picoseconds kept_when_idle = 1 * millisecond;
  static constexpr Picoseconds delay_of_returned_time = 5 * millisecond;

  // A `per_period` of 0 is no limit.
  CpuQuota(Picoseconds per_period, std::size_t cpus)
      : per_period_(per_period), pool_(per_period), cpus_(cpus) {}

  [[nodiscard]] bool is_limited() const { return per_period_ > 0; }

  // Charges the CPU for its time so far, and says whether it may run threads from now on.
  bool admits(CpuId cpu, Picoseconds now);
  // The CPU has nothing to run, and gives back what it can spare.
  void go_idle(CpuId cpu, Picoseconds now);
  // The CPU was not admitted. It waits behind the others that were not, and draws nothing until it is
  // released.
  void throttle(CpuId cpu);

  void refill() { pool_ = per_period_; }
  [[nodiscard]] bool can_spare_time_for_throttled() const {
    return first_throttled_ != none && pool_ > slice;
  }
  // Pays off the debt of the CPU that has waited longest, and returns it; or `none` if the pool cannot.
  CpuId release_next();

 private:
  struct Account {
    Picoseconds balance = 0;
    Picoseconds running_since = never;
    bool throttled = false;
    CpuId next_throttled = none;
  };

  Account& stop_charging(CpuId cpu, Picoseconds now);
  void top_up(Account& account, Picoseconds balance);

  Picoseconds per_period_;
  Picoseconds pool_;
  std::vector<Account> cpus_;
  CpuId first_throttled_ = none;
  CpuId last_throttled_ = none;
};

}  // namespace spinlab
