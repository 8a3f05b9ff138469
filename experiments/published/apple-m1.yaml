title: TAS against CAS on an Apple M1
description: >-
  PostgreSQL's spinlock round a single load; 50,000 operations make a transaction. Linux stands in for macOS, with
  the fast cores taken first. `spinlab validate apple-m1` adds the measurements.
machine: m1
kernel: linux-6.1
workload: locked-read
lock: postgres-13
placement: compact
start: calm
warmup: 10ms
duration: 50ms
replicas: 2
sweep:
  threads: [1, 2, 4, 8]
  lock.atomic: [swap, cas]
baseline: {lock.atomic: swap}
