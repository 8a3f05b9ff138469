title: How far the unpublished parameters can move before the collapse goes
description: PostgreSQL 17.10 with TAS and small pages. Each case moves one parameter.
machine: graviton4
kernel: linux-7.2
workload: pg-simple-update
workload.prewarmed: 0.5  # about what the published run implies
threads: 1024
start: calm
warmup: 100ms
duration: 300ms
replicas: 2
cases:
  select-time-35us: {workload.select_time: 35us}
  select-time-100us: {workload.select_time: 100us}
  round-trip-200us: {workload.round_trip: 200us}
  pop-at-0.01: {workload.share_before_pop: 0.01}
  faults-0.1: {workload.small_page_faults: 0.1}
  faults-0.3: {workload.small_page_faults: 0.3}
  fault-1.5us: {workload.fault_time: 1.5us}
  fault-4us: {workload.fault_time: 4us}
  remote-clients: {workload.clients: remote}
  empty-pool: {workload.prewarmed: 0}
  first-come: {machine.coherence.arbitration: first-come}
sweep:
  kernel.preempt: [none, lazy]
baseline: {kernel.preempt: none}
