title: PostgreSQL 17.2's spin delay, with and without its ISB
description: pgbench select-only with 256 clients and track_planning. `spinlab validate removing-isb` adds the measurements.
workload: {use: pg-stat-statements, version: 17, client_time: 0ns, round_trip: 100us}  # pgbench had its own host
kernel: linux-6.8
lock: postgres-17.10
threads: 256
start: calm  # the collapse comes and goes by itself
warmup: 50ms
duration: 400ms
replicas: 4
sweep:
  machine: [graviton2, graviton3]
  lock.spin_hint: [isb, none]
baseline: {lock.spin_hint: isb}
