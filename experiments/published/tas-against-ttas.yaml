title: TAS against TTAS under pg_stat_statements
description: pgbench select-only with 256 clients and track_planning. `spinlab validate tas-against-ttas` adds the measurements.
workload: {use: pgbench, version: 18, track_planning: true, protocol: simple}
kernel: linux-6.1
threads: 256
warmup: 100ms
duration: 300ms
replicas: 2
cases:
  tas: {lock: postgres-17.10}
  ttas: {lock: postgres-18}
sweep:
  machine: [graviton4, m3-pro]
baseline: {case: tas}
