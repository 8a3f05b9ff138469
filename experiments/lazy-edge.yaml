# spinlab search lazy-edge --vary threads=64..1024 --until 'speedup<0.7'
title: PostgreSQL under lazy preemption, against none
machine: graviton4
kernel: linux-7.2
workload: pg-simple-update
workload.prewarmed: 0.5  # about what the published run implies
threads: 1024
start: calm
warmup: 100ms
duration: 150ms
replicas: 2
sweep:
  kernel.preempt: [none, lazy]
baseline: {kernel.preempt: none}
