title: Exclusives against LSE, under pgbench
description: >-
  PostgreSQL 13 at a high client count. It has only the locks of the WAL;
  published/pgbench-with-lse has the rest.
workload: pg-commit
threads: 512
warmup: 100ms
duration: 1500ms  # a holder is preempted only a few times a second
start: calm
replicas: 2
cases:
  graviton2: {machine: graviton2}
  kunpeng920: {machine: kunpeng920, cpus: 56}
sweep:
  lock.atomic: [swap, cas]
  atomics: [llsc, lse]
baseline: {atomics: llsc}
