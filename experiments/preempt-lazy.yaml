title: Three ingredients of PostgreSQL's collapse (lazy preemption, 4 KiB pages, TAS)
description: >-
  pgbench simple-update with 1,024 clients, while the buffer freelist lasts.
  Each point is compared with the same one under `preempt: none`.
machine: graviton4
kernel: linux-7.2
workload: pg-simple-update
workload.prewarmed: 0.5  # about what the published run implies
threads: 1024
start: calm
warmup: 300ms
duration: 400ms
precision: 25%  # the first point collapses and recovers by turns, so it needs more replicas than the others
sweep:
  workload.huge_pages: [false, true]
  lock.test_first: [false, true]
  kernel.preempt: [none, lazy]
baseline: {kernel.preempt: none}
