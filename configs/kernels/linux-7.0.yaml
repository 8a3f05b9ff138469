description: Linux 7.0, with EEVDF and lazy preemption

scheduler: eevdf
preempt: lazy
preempt_modes: [full, lazy]
hz: 250
slice_extension: 0
extend_after_fault: true
cond_resched_interval: 100us
might_sleep_interval: 10us

base_slice: 700us
delayed_dequeue: true
exact_sleeper_lag: false
hrtick: false
scan_limit_percent: 85
cache_hot: 500us
balance_interval: 64ms
idle_balance_cost: 20us
balances_before_hot: 2
idle_balance_backoff: true

cpu_quota: unlimited
cpu_period: 100ms
throttle_on_return: true

timer_slack: 50us
device_interrupt_hz: 100
io_interrupt_percent: 0
synchronous_wake: false

steal: 0
steal_time: 3ms

syscall: 400ns
page_fault: 1.5us
context_switch: 2us
migration: 2us
wake_up: 1.62us
idle_exit: 5us
ipi_latency: 1us
interrupt: 1us
tick: 3us
device_interrupt: 5us
futex_misses: 5
futex_hold: 25ns

sources:
  scheduler: "sourced: Linux 7.0, kernel/sched/fair.c"
  preempt: "sourced: the default (Linux 7.0, kernel/Kconfig.preempt)"
  preempt_modes: "sourced: commit 7dadeaa6e851 leaves arm64 and x86 only full and lazy"
  hz: "sourced: the upstream default; Amazon Linux 2023 uses 100"
  slice_extension: "sourced: off by default; when on, Linux grants 5 us, and at most 50 us"
  extend_after_fault: "sourced: on x86 a fault enters by the interrupt path, which can grant (Linux 7.0, arch/x86/mm/fault.c)"
  cond_resched_interval: "estimated: only long loops in the kernel have these points"
  might_sleep_interval: "estimated: one for each allocation or sleeping lock"
  base_slice: "sourced: Linux 7.0, kernel/sched/fair.c"
  delayed_dequeue: "sourced: Linux 7.0, kernel/sched/features.h"
  exact_sleeper_lag: "sourced: Linux 7.0.13, requeue_delayed_entity in kernel/sched/fair.c"
  hrtick: "sourced: Linux 7.0, kernel/sched/features.h"
  scan_limit_percent: "sourced: Linux 7.0, SIS_UTIL in kernel/sched/fair.c"
  cache_hot: "sourced: Linux 7.0, the scheduler's migration cost"
  balance_interval: "estimated: Linux's interval grows with the domain"
  idle_balance_cost: "estimated: Linux uses the longest that a recent balance took"
  balances_before_hot: "sourced: more than cache_nice_tries, which is 1 in a cache domain (kernel/sched/topology.c)"
  idle_balance_backoff: "sourced: Linux 7.0, NI_RANDOM in kernel/sched/features.h"
  cpu_quota: "sourced: the default of a cgroup's cpu.max"
  cpu_period: "sourced: the default of a cgroup's cpu.max"
  throttle_on_return: "sourced: Linux 7.0, throttle_cfs_rq_work in kernel/sched/fair.c"
  timer_slack: "sourced: the default for a process"
  device_interrupt_hz: "estimated: a server with light disk and network traffic"
  io_interrupt_percent: "estimated: clients on the same machine, which wake a server from their own system calls"
  synchronous_wake: "sourced: a futex gives no such hint (kernel/futex/waitwake.c)"
  steal: "sourced: none on bare metal; a guest shows its own as `st` in top"
  steal_time: "estimated: one slice of a host that runs Linux"
  syscall: "fitted: to 101 points of locks that sleep or yield"
  page_fault: "estimated: 0.5 to 2 us on bare metal"
  context_switch: "estimated: 1 to 3.5 us between processes"
  migration: "estimated: as much again as a switch"
  wake_up: "fitted: to 101 points of locks that sleep or yield"
  idle_exit: "estimated: the low end of 5 to 50 us, for a shallow idle state"
  ipi_latency: "estimated: with `interrupt`, an IPI takes 1 to 3 us"
  interrupt: "estimated: see ipi_latency"
  tick: "estimated: an interrupt, and the scheduler's accounting"
  device_interrupt: "estimated: a handler and its softirq"
  futex_misses: "fitted: to 101 points of locks that sleep or yield"
  futex_hold: "fitted: to 101 points of locks that sleep or yield"

ranges:
  cond_resched_interval: 50us..1ms
  might_sleep_interval: 2us..50us
  balance_interval: 16ms..256ms
  idle_balance_cost: 5us..100us
  device_interrupt_hz: 10..1000
  io_interrupt_percent: 0..100
  tick: 1us..6us
  device_interrupt: 2us..10us
  steal_time: 1ms..30ms
  syscall: 100ns..700ns
  page_fault: 0.5us..4us
  context_switch: 1us..3.5us
  migration: 1us..4us
  wake_up: 0.5us..2us
  idle_exit: 2us..50us
  ipi_latency: 0.5us..2us
  interrupt: 0.5us..2us
  futex_misses: 3..9
  futex_hold: 0ns..300ns
