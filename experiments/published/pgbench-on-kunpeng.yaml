title: TAS against CAS on Kunpeng 920, under the whole of pgbench
description: >-
  PostgreSQL 13 on 56 cores, built without LSE, with pgbench on the other 8. `spinlab validate tas-against-cas` adds
  the measurements.
machine: kunpeng920
cpus: 56
workload:
  use: pgbench
  version: 13
  client_cpus: 8
  client_time: 14us
  select_time: 60us
  scan_time: 130ns
  flush_time: 50us
  locked_time: 250ns
  sources:
    client_time: "fitted: 8 cores allowed 545,000 statements a second, with either script"
    select_time: "fitted: to the throughput of simple-update at 256 clients"
    scan_time: "fitted: to its fall up to 1,024 clients; this is more than cache misses explain"
    flush_time: "fitted: to its throughput at 128 clients"
    locked_time: "fitted: the longest at which CAS, whose waiters sleep sooner, stays level with TAS at 128 clients"
lock: {use: postgres-13, min_spins: 1000}  # where a backend's other spinlocks keep it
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
