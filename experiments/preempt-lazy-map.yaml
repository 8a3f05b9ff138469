title: The load and the faults at which PostgreSQL collapses under lazy preemption
description: >-
  PostgreSQL 17.10 with TAS. About 175 clients fill the 96 cores. The chance of a fault with
  the lock held is 0.03 with huge pages, and about 0.5 without.
machine: graviton4
kernel: linux-7.0
workload: pg-simple-update
lock: {use: postgres-17.10, min_spins: 1000}  # where the locks of buffer headers keep it
start: calm
warmup: 100ms
duration: 500ms
replicas: 2
sweep:
  workload.small_page_faults: [0.03, 0.1, 0.25, 0.5]
  threads: [128, 192, 384, 1024]
  kernel.preempt: [none, lazy]
baseline: {kernel.preempt: none}
