#include "kernel/cpu_quota.h"

#include <algorithm>
#include <utility>

namespace spinlab {

bool CpuQuota::admits(CpuId cpu, Picoseconds now) {
  if (!is_limited()) return true;
  Account& account = stop_charging(cpu, now);
  account.running_since = now;
  if (account.balance <= 0 && !account.throttled) top_up(account, slice);
  return account.balance > 0;
}

void CpuQuota::go_idle(CpuId cpu, Picoseconds now) {
  if (!is_limited()) return;
  Account& account = stop_charging(cpu, now);
  const Picoseconds spare = std::max<Picoseconds>(account.balance - kept_when_idle, 0);
  account.balance -= spare;
  pool_ += spare;
}

void CpuQuota::throttle(CpuId cpu) {
  if (std::exchange(cpus_[cpu].throttled, true)) return;
  (first_throttled_ == none ? first_throttled_ : cpus_[last_throttled_].next_throttled) = cpu;
  last_throttled_ = cpu;
}

CpuId CpuQuota::release_next() {
  if (first_throttled_ == none) return none;
  Account& account = cpus_[first_throttled_];
  top_up(account, nanosecond);
  if (account.balance <= 0) return none;
  account.throttled = false;
  return std::exchange(first_throttled_, std::exchange(account.next_throttled, none));
}

CpuQuota::Account& CpuQuota::stop_charging(CpuId cpu, Picoseconds now) {
  Account& account = cpus_[cpu];
  if (account.running_since != never) account.balance -= now - std::exchange(account.running_since, never);
  return account;
}

void CpuQuota::top_up(Account& account, Picoseconds balance) {
  const Picoseconds drawn = std::min(pool_, balance - account.balance);
  pool_ -= drawn;
  account.balance += drawn;
}

}  // namespace spinlab
