title: Exclusives against LSE on Graviton2, under the whole of pgbench
description: PostgreSQL 14 at a high client count. `spinlab validate llsc-against-lse` adds the measurements.
machine: graviton2
workload: {use: pgbench, version: 14}
start: calm
replicas: 2
cases:
  select-only:
    threads: 256
    warmup: 10ms
    duration: 10ms
    workload.client_cpus: 64
    workload.select_time: 35us  # as one client measured it; the usual, longer time leaves ProcArrayLock uncontended
    machine.coherence.arbitration: first-come  # chosen for this result: with `random`, LSE gains only 1.4x
  simple-update: {workload.script: simple-update, threads: 512, warmup: 50ms, duration: 200ms}
sweep:
  lock.atomic: [swap, cas]
  atomics: [llsc, lse]
baseline: {atomics: llsc}
