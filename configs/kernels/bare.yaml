description: No ticks or interrupts, and at most one thread per CPU

scheduler: bare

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
futex_misses: 5
futex_hold: 25ns

sources:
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
  futex_misses: "fitted: to 101 points of locks that sleep or yield"
  futex_hold: "fitted: to 101 points of locks that sleep or yield"

ranges:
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
