# spinlab run postgres-upgrade --format markdown --set workload.version=17.10 --set threads=400
# docs/preempt-lazy.md explains each fact, and how to find yours.
title: Will this kernel upgrade hurt PostgreSQL?
description: >-
  This is a simulation of pgbench with every connection busy, so it is the worst case for a server that has idle ones.
  The verdict and the order of the cures are surer than the size of the loss, which was checked against one published
  system: 1,024 local clients on a Graviton4. In a collapse the slowest transactions outlast the simulation, so its
  latencies are too low.

# The facts.
machine: graviton3
cpus: all
threads: 600  # connections that are busy at once
kernel.cpu_quota: unlimited
workload:
  use: pgbench
  version: 16
  script: simple-update
  clients: local
  phase: cold
  shared_buffers_gb: 64
  data_gb: 124
  prewarmed: 0
  huge_pages: false
sweep:
  kernel: [linux-6.1, linux-7.2]  # today's, and the new one

start: stampede  # over minutes some stall will come, so the question is whether the server recovers
warmup: 600ms  # a collapse is deepest at first
duration: 400ms
replicas: 1
cases:
  as-is: {replicas: 4}  # a collapse is uneven, and the headline rests on this case
  prewarm: {workload.prewarmed: 1}
  empty-pool: {workload.phase: cold, workload.prewarmed: 0}
  huge-pages: {workload.huge_pages: true}
  small-pages: {workload.huge_pages: false}
  update-postgres: {lock.test_first: true}
  tas: {lock.test_first: false}
  local-clients: {workload.clients: local}
  remote-clients: {workload.clients: remote}
  no-quota: {kernel.cpu_quota: unlimited}
  preempt-full: {kernel.preempt: full}
  pooler: {workload.clients_per_backend: 8}

advice:
  case: {as-is: While cold}
  later:
    case: {prewarm: Once warm}
    after_ops: counters.transactions_to_fill.per_op
    spans: [60s, 1200s, 3600s, 86400s]
  facts:
    prewarm: a warm pool
    empty-pool: an empty pool, as after a restart
    huge-pages: huge pages
    small-pages: no huge pages
    update-postgres: a version whose spinlock is TTAS
    tas: a spinlock that is TAS, as older versions have on Arm
    local-clients: clients on the same host
    remote-clients: clients on other hosts
    no-quota: no CPU quota
  cures:
    prewarm: fill `shared_buffers` with `pg_prewarm` after each restart, before clients connect.
    huge-pages: reserve `vm.nr_hugepages`, set `huge_pages = on`, and restart.
    update-postgres: install 18, 17.12, 16.16, 15.20 or later, whose spinlock reads before it swaps.
    no-quota: lift the container's CPU limit.
    preempt-full: boot with `preempt=full`, on a kernel that is built with `PREEMPT_DYNAMIC`.
    pooler: pool transactions, with a backend for every 8 clients. Its latency includes the wait in the pooler.
