title: Unpinned threads update one scalar, by a locked add and by a CAS loop
description: One of SyncPerformance's tests. `spinlab validate openmp-atomic` puts its measurements beside it.
machine: threadripper-1950x
kernel: linux-6.1
workload: counter
iterations: 1000  # of the real 100,000
start: calm
replicas: 4
cases:
  atomic_add: {workload.method: add}
  cas_add: {workload.method: cas}
sweep:
  threads: [1, 2, 4, 8, 16, 32]
