title: pgbench simple-update across kernels, with TAS and TTAS
description: >-
  1,024 clients on Graviton4, while the buffer freelist lasts. linux-7.0 stands for 7.2, and the workload does not
  tell 16 from 15, or 18 from 17. `spinlab validate lazy-preemption` adds the measurements.
machine: graviton4
workload: pg-simple-update
lock: {use: postgres-17.10, min_spins: 1000}  # where the locks of buffer headers keep it
threads: 1024
start: calm  # the collapse comes and goes by itself
warmup: 100ms
duration: 1s
replicas: 2
cases:
  6.1: {kernel: linux-6.1}
  7.2: {kernel: linux-7.0, workload.folio_slowdown: true}
  7.2+fix: {kernel: linux-7.0}
  7.2-none: {kernel: linux-7.0, kernel.preempt: none, workload.folio_slowdown: true}
  7.2+fix-none: {kernel: linux-7.0, kernel.preempt: none}
sweep:
  workload.version: [15, 17]
  lock.test_first: [false, true]
