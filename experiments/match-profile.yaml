# spinlab search match-profile --vary workload.hold=10ns..2us --vary workload.think=5us..500us \
#   --vary workload.lines=0..8 --match ops_per_s=300k --match spin_share=60%
title: What TTAS would do for a server that spins on TAS
machine: graviton4
workload: {use: critical-section, distribution: exponential}
threads: 64
start: stampede
warmup: 2ms
duration: 10ms
replicas: 2
sweep:
  lock: [tas, ttas]
baseline: {lock: tas}
