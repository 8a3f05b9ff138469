title: How far the unpublished parameters can move before the collapse goes
description: PostgreSQL 17.10 with TAS and small pages. Each case moves one parameter.
machine: graviton4
kernel: linux-7.0
workload: pg-simple-update
lock: {use: postgres-17.10, min_spins: 1000}  # where the locks of buffer headers keep it
threads: 1024
start: calm
warmup: 100ms
duration: 500ms
replicas: 2
cases:
  cpu-time-400us: {workload.cpu_time: 400us}
  cpu-time-430us: {workload.cpu_time: 430us}
  cpu-time-600us: {workload.cpu_time: 600us}
  cpu-time-900us: {workload.cpu_time: 900us}
  round-trip-30us: {workload.round_trip: 30us}
  round-trip-500us: {workload.round_trip: 500us}
  pop-at-0.15: {workload.share_before_pop: 0.15}
  faults-0.1: {workload.small_page_faults: 0.1}
  faults-0.3: {workload.small_page_faults: 0.3}
  fault-0.5us: {kernel.page_fault: 0.5us}
  fault-3us: {kernel.page_fault: 3us}
  io-interrupts: {kernel.io_interrupt_percent: 100}
  first-come: {machine.coherence.arbitration: first-come}
sweep:
  kernel.preempt: [none, lazy]
baseline: {kernel.preempt: none}
