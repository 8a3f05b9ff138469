title: A shared counter on 16 Graviton cores
description: Travis Downs's benchmark. `spinlab validate counter` puts his measurements beside it.
cpus: 16
kernel: linux-6.1
workload: counter
placement: compact
start: calm
warmup: 50us
duration: 500us
replicas: 4
cases:
  atomic_add: {workload.method: add}
  cas_add: {workload.method: cas}
  pure_spin: {lock: ttas, lock.read_first: true, lock.spin_hint: none}
  pause_spin: {lock: ttas, lock.read_first: true, lock.spin_hint: yield}
  yield_spin: {lock: ttas-sched-yield, lock.read_first: true}
  mutex3: {lock: futex-mutex}
  ticket_spin: {lock: ticket, lock.spin_hint: none}
  ticket_yield: {lock: ticket-sched-yield}
  mutex_add: {lock: mutex}
sweep:
  machine: [graviton2, graviton1]
  threads: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16]
