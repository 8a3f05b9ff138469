title: Three ingredients of PostgreSQL's collapse (lazy preemption, 4 KiB pages, TAS)
description: >-
  pgbench simple-update with 1,024 clients, while the buffer freelist lasts.
  Each point is compared with the same one under `preempt: none`.
machine: graviton4
kernel: linux-7.0
workload: pg-simple-update
lock: {use: postgres-17.10, min_spins: 1000}  # where the locks of buffer headers keep it
threads: 1024
warmup: 100ms
duration: 600ms
replicas: 4
sweep:
  workload.huge_pages: [false, true]
  lock.test_first: [false, true]
  kernel.preempt: [none, lazy]
baseline: {kernel.preempt: none}
