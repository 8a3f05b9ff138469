title: The load at which PostgreSQL collapses under lazy preemption
description: >-
  PostgreSQL 17.10 with TAS. About 130 clients fill the 96 cores. The chance of a fault with the lock held follows from
  their number and the size of a page.
machine: graviton4
kernel: linux-7.2
workload: pg-simple-update
workload.prewarmed: 0.5  # about what the published run implies
start: calm
warmup: 100ms
duration: 400ms
replicas: 2
sweep:
  workload.huge_pages: [false, true]
  threads: [128, 192, 256, 384, 1024]
  kernel.preempt: [none, lazy]
baseline: {kernel.preempt: none}
