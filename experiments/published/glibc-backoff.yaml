title: glibc's adaptive mutex, without and with backoff
description: The loop of glibc's own benchmark. `spinlab validate glibc-backoff` puts Intel's measurements beside it.
machine: xeon-8275cl
kernel: linux-6.1
placement: spread  # the real threads are not pinned
lock: adaptive-mutex
workload: {use: critical-section, lines: 1, hold: 34 cycles, think: 68 cycles}
iterations: 300
start: calm
replicas: 4
cases:
  plain: {lock.max_backoff: 1}
  backoff: {lock.max_backoff: 16}
sweep:
  threads: [2, 8, 32]
baseline: {case: plain}
