title: An atomic add, and the two adds of a read lock, on 64 Graviton2 cores
description: Two of xsync's benchmarks. `spinlab validate go-atomics` puts the measurements beside them.
machine: graviton2
placement: spread  # the real threads are not pinned
start: calm
warmup: 30us
duration: 300us
replicas: 4
cases:
  atomic_add: {workload: counter, workload.method: add}
  # Uncontended, sync.RWMutex only counts its readers. They run 100 rounds of three dependent instructions.
  read_lock: {workload: refcount, workload.hold: 300 cycles}
sweep:
  threads: [1, 2, 4, 8, 16, 32, 64]
