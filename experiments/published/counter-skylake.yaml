title: A shared counter on four Skylake cores
description: Travis Downs's benchmark. `spinlab validate counter` puts his measurements beside it.
machine: skylake
cpus: [0, 2, 4, 6]  # one on each core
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
  pause_spin: {lock: ttas, lock.read_first: true, lock.spin_hint: pause}
  yield_spin: {lock: ttas-sched-yield, lock.read_first: true}
  ticket_spin: {lock: ticket, lock.spin_hint: none}
  ticket_yield: {lock: ticket-sched-yield}
  mutex3: {lock: futex-mutex}
sweep:
  threads: [1, 2, 3, 4]
