title: Spinning in a container with a quota of two CPUs
description: >-
  The container sees 16 CPUs, but may use only two CPUs' worth of each 100 ms. A program that starts a thread for
  each CPU that it sees spends the quota early, and is stopped for the rest of the period, sometimes with a lock held.
  Each point is compared with two threads, which the quota never stops.
machine: epyc-7r13
cpus: 16
kernel: {use: linux-7.0, cpu_quota: 2}
workload: {use: critical-section, hold: 2us, think: 6us, distribution: exponential}
start: calm
warmup: 100ms
duration: 500ms
replicas: 3
sweep:
  lock: [ticket, ttas, mutex]
  threads: [2, 4, 8, 16]
baseline: {threads: 2}
