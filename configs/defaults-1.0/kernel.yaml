# The default kernel of version 1.0, for the experiments that it saved without one. Never change it.
description: No ticks or interrupts, and at most one thread per CPU
scheduler: bare
preempt: none
hz: 0
slice_extension: 0
extend_after_fault: true
cond_resched_interval: 100us
might_sleep_interval: 10us
base_slice: 700us
latency: 6ms
min_granularity: 750us
wakeup_granularity: 1ms
delayed_dequeue: false
scan_limit_percent: 85
cache_hot: 500us
balance_interval: 64ms
idle_balance_cost: 0
balances_before_hot: 0
cpu_quota: unlimited
cpu_period: 100ms
timer_slack: 0
device_interrupt_hz: 0
io_interrupt_percent: 0
syscall: 300ns
page_fault: 1.5us
context_switch: 2us
migration: 2us
wake_up: 1us
idle_exit: 5us
ipi_latency: 1us
interrupt: 1us
tick: 3us
device_interrupt: 5us
futex_misses: 4
sources:
  syscall: "estimated: half of an empty futex wake on a busy x86 VM (0.6 to 0.8 us)"
  page_fault: "estimated: 0.5 to 2 us on bare metal"
  context_switch: "estimated: 1 to 3.5 us between processes"
  migration: "estimated: as much again as a switch"
  wake_up: "estimated: a few cache misses on another CPU's run queue"
  idle_exit: "estimated: the low end of 5 to 50 us, for a shallow idle state"
  ipi_latency: "estimated: with `interrupt`, an IPI takes 1 to 3 us"
  interrupt: "estimated: see ipi_latency"
  futex_misses: "estimated: the count of waiters, the lock, the word or the list, and the unlock"
ranges:
  syscall: 100ns..700ns
  page_fault: 0.5us..4us
  context_switch: 1us..3.5us
  migration: 1us..4us
  wake_up: 0.5us..2us
  idle_exit: 2us..50us
  ipi_latency: 0.5us..2us
  interrupt: 0.5us..2us
  futex_misses: 3..6
name: bare
