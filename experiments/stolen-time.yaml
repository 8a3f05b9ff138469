title: Locks on virtual CPUs that the hypervisor takes away
description: >-
  Each of eight threads has a virtual CPU to itself, which is absent for 3 ms at a time. Any lock stops while its holder
  is absent. A fair lock also stops for an absent waiter whose turn has come, so it loses far more than the stolen share.
machine: epyc-7r13
cpus: 8
kernel: linux-7.0
workload: {use: critical-section, hold: 10us, think: 10us, distribution: exponential}
threads: 8
start: calm
warmup: 20ms
duration: 1s
replicas: 3
sweep:
  lock: [ttas, ticket, mutex]
  kernel.steal: [0, 0.02, 0.1]
baseline: {kernel.steal: 0}
