#pragma once

#include <cstdint>

#include "engine/time.h"

namespace spinlab {

enum class SchedulerKind { bare, cfs, eevdf };
enum class PreemptMode { non_preemptive, voluntary, full, lazy };

// The defaults are the bare kernel. The key table in kernel_keys.cpp says what each member means.
struct KernelSettings {
  SchedulerKind scheduler = SchedulerKind::bare;
  PreemptMode preempt = PreemptMode::non_preemptive;
  unsigned preempt_modes = ~0U;  // a bit for each PreemptMode that the real kernel offers
  std::int64_t hz = 0;
  Picoseconds slice_extension = 0;
  bool extend_after_fault = true;
  Picoseconds cond_resched_interval = 100 * microsecond;
  Picoseconds might_sleep_interval = 10 * microsecond;

  // As on one CPU; larger machines multiply these four.
  Picoseconds base_slice = 700 * microsecond;
  Picoseconds latency = 6 * millisecond;
  Picoseconds min_granularity = 750 * microsecond;
  Picoseconds wakeup_granularity = 1 * millisecond;
  bool delayed_dequeue = false;
  bool exact_sleeper_lag = false;
  bool hrtick = false;

  double cpu_quota = 0;  // in CPUs; 0 is no limit
  Picoseconds cpu_period = 100 * millisecond;
  bool throttle_on_return = false;

  double steal = 0;  // a share of each CPU's time
  Picoseconds steal_time = 3 * millisecond;

  std::int64_t scan_limit_percent = 85;
  Picoseconds cache_hot = 500 * microsecond;
  Picoseconds balance_interval = 64 * millisecond;
  Picoseconds idle_balance_cost = 0;
  std::int64_t balances_before_hot = 0;
  bool idle_balance_backoff = false;

  Picoseconds timer_slack = 0;
  std::int64_t device_interrupt_hz = 0;
  std::int64_t io_interrupt_percent = 0;
  bool synchronous_wake = false;

  Picoseconds syscall = 300 * nanosecond;
  Picoseconds page_fault = 1500 * nanosecond;
  Picoseconds context_switch = 2 * microsecond;
  Picoseconds migration = 2 * microsecond;
  Picoseconds wake_up = 1 * microsecond;
  Picoseconds idle_exit = 5 * microsecond;
  Picoseconds ipi_latency = 1 * microsecond;
  Picoseconds interrupt = 1 * microsecond;
  Picoseconds tick = 3 * microsecond;
  Picoseconds device_interrupt = 5 * microsecond;
  std::int64_t futex_misses = 4;
  Picoseconds futex_hold = 0;
};

}  // namespace spinlab
