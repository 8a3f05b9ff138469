title: Exclusives against LSE on Graviton2, under the whole of pgbench
description: PostgreSQL 14 at a high client count. `spinlab validate llsc-against-lse` adds the measurements.
machine: graviton2
workload: {use: pgbench, version: 14}
lock: {use: postgres-13, min_spins: 1000}  # where a backend's other spinlocks keep it
start: calm
replicas: 2
cases:
  select-only:
    threads: 256
    warmup: 10ms
    duration: 10ms
    workload:
      use: pgbench
      version: 14
      client_cpus: 64
      select_time: 20us
      sources: {select_time: "fitted: to LSE's gain, which drives it to the bottom of its range"}
  simple-update: {workload.script: simple-update, threads: 512, warmup: 50ms, duration: 200ms}
sweep:
  lock.atomic: [swap, cas]
  atomics: [llsc, lse]
baseline: {atomics: llsc}
