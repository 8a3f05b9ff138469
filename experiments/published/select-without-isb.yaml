title: PostgreSQL 17.2 with and without its ISB, while select-only drains the freelist
description: >-
  256 remote clients, and a table larger than the buffers. `spinlab validate removing-isb` blends this phase with the
  warm one that follows, and adds the measurements.
workload: {use: pgbench, version: 17.2, clients: remote, phase: cold, data_gb: 83}
kernel: linux-6.8
threads: 256
warmup: 50ms
duration: 300ms
start: calm
replicas: 2
cases:  # with a quarter of memory in buffers
  graviton3: {machine: graviton3, workload.shared_buffers_gb: 64}
  graviton4: {machine: graviton4, workload.shared_buffers_gb: 95}
sweep:
  lock.spin_hint: [isb, none]
baseline: {lock.spin_hint: isb}
