title: pgbench simple-update across kernels, with TAS and TTAS
description: >-
  1,024 clients on Graviton4, while the buffer freelist lasts. Cases without "+fix" have the slow allocation of folios.
  `spinlab validate lazy-preemption` adds the warm phase that follows, and the measurements.
machine: graviton4
kernel: linux-7.2
workload:
  use: pgbench
  script: simple-update
  phase: cold
  shared_buffers_gb: 95
  data_gb: 124
  prewarmed: 0.5  # the report does not say
  sources:
    prewarmed: "fitted: to the ratio of lazy to none for version 17 with TAS"
  ranges:
    prewarmed: 0..0.7
threads: 1024
start: calm  # the collapse begins by itself
warmup: 100ms
duration: 200ms
replicas: 1
cases:
  # As the backends start, TAS collapses for a few tenths of a second under any kernel.
  6.1-tas: {kernel: linux-6.1, warmup: 700ms, duration: 300ms}
  6.1-ttas: {kernel: linux-6.1, lock.test_first: true}
  # A collapse settles only when the waiters' sleeps have grown, which takes a second.
  7.2-tas: {workload.folio_slowdown: true, warmup: 1s, duration: 1s}
  7.2-ttas: {workload.folio_slowdown: true, lock.test_first: true}
  7.2+fix-tas: {warmup: 1s, duration: 3s}
  7.2+fix-ttas: {lock.test_first: true}
  # These collapse and recover by turns, so the window must hold several of each.
  7.2-none-tas: {kernel.preempt: none, workload.folio_slowdown: true, warmup: 500ms, duration: 1s}
  7.2+fix-none-tas: {kernel.preempt: none, warmup: 500ms, duration: 1500ms}
  7.2+fix-none-ttas: {kernel.preempt: none, lock.test_first: true}
sweep:
  workload.version: [15, 17]
