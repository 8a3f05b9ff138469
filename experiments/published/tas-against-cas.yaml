title: TAS against CAS on exclusives, under pgbench
description: >-
  PostgreSQL 13 on 56 cores of Kunpeng 920, built without LSE. It has only the locks of the WAL;
  published/pgbench-on-kunpeng has the rest.
machine: kunpeng920
cpus: 56
workload: pg-commit
atomics: llsc
warmup: 100ms
duration: 1500ms  # a holder is preempted only a few times a second
start: calm
replicas: 2
sweep:
  workload.script: [simple-update, tpcb-like]
  threads: [128, 256, 512, 1024]
  lock.atomic: [swap, cas]
baseline: {lock.atomic: swap}
