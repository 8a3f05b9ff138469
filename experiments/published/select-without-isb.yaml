title: PostgreSQL 17.2 with and without its ISB, while select-only drains the freelist
description: >-
  256 remote clients, and a table larger than the buffers. `spinlab validate removing-isb` blends this phase with the
  warm one that follows, and adds the measurements.
workload:
  use: pgbench
  phase: cold
  select_time: 80us
  client_cpus: 96
  round_trip: 100us
  sources:
    select_time: "fitted: to 676,524 tps on Graviton3 without the ISB"
    round_trip: "estimated: a network within one zone"
kernel: linux-6.8
lock: {use: postgres-17.10, min_spins: 1000}  # where a backend's other spinlocks keep it
threads: 256
warmup: 50ms
duration: 300ms
start: calm
replicas: 2
sweep:
  machine: [graviton3, graviton4]
  lock.spin_hint: [isb, none]
baseline: {lock.spin_hint: isb}
