title: PostgreSQL 17.2's spin delay, with and without its ISB
description: pgbench select-only with 256 clients and track_planning. `spinlab validate removing-isb` adds the measurements.
workload: {use: pgbench, version: 17.2, track_planning: true, protocol: simple, clients: remote}
kernel: linux-6.8
threads: 256
start: calm  # the collapse comes and goes by itself
warmup: 50ms
duration: 400ms
replicas: 12  # with four, chance moves the speedup by a fifth
sweep:
  machine: [graviton2, graviton3]
  lock.spin_hint: [isb, none]
baseline: {lock.spin_hint: isb}
