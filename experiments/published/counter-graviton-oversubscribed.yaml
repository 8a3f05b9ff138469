title: A shared counter on 16 Graviton cores, with more threads than CPUs
description: Travis Downs's benchmark. `spinlab validate counter` puts his measurements beside it.
cpus: 16
kernel: linux-6.1
workload: counter
placement: compact
start: calm
warmup: 4ms
duration: 48ms  # four time slices
replicas: 2
cases:
  atomic_add: {workload.method: add}
  cas_add: {workload.method: cas}
  pure_spin: {lock: ttas, lock.read_first: true, lock.spin_hint: none}
  pause_spin: {lock: ttas, lock.read_first: true, lock.spin_hint: yield}
  yield_spin: {lock: ttas-sched-yield, lock.read_first: true}
  mutex3: {lock: futex-mutex}
sweep:
  machine: [graviton2, graviton1]
  threads: [17, 18]
