# spinlab search lazy-edge --vary threads=64..1024 --until 'speedup<0.7'
title: PostgreSQL under lazy preemption, against none
machine: graviton4
kernel: linux-7.0
workload: pg-simple-update
lock: {use: postgres-17.10, min_spins: 1000}  # where the locks of buffer headers keep it
threads: 1024
warmup: 100ms
duration: 500ms
replicas: 2
sweep:
  kernel.preempt: [none, lazy]
baseline: {kernel.preempt: none}
