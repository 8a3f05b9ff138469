title: TAS against CAS on Kunpeng 920, under the whole of pgbench
description: >-
  PostgreSQL 13 on 56 cores, built without LSE, with pgbench on the other 8. `spinlab validate tas-against-cas` adds
  the measurements.
machine: kunpeng920
cpus: 56
workload: {use: pgbench, version: 13, client_cpus: 8, client_time: 14us}  # 8 cores sent 545,000 statements a second
atomics: llsc
warmup: 50ms
duration: 500ms  # a holder is preempted only a few times a second
start: calm
replicas: 2
sweep:
  workload.script: [simple-update, tpcb-like]
  threads: [128, 256, 512, 1024]
  lock.atomic: [swap, cas]
baseline: {lock.atomic: swap}
