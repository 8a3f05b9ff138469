title: A shared counter on eight cores of a Ryzen 9 7900X
description: hft-lab's benchmark. `spinlab validate counter-zen4` puts its measurements beside it.
machine: ryzen-7900x
kernel: linux-6.1
cpus: 2-16:2  # one thread on each of cores 1 to 8
workload: counter
placement: compact
iterations: 4000  # of the real 2,000,000
start: calm
replicas: 4
cases:
  atomic_add: {workload.method: add}
  cas_add: {workload.method: cas}
  ttas: {lock: ttas, workload.shares_line: true}
  mutex_add: {lock: mutex}
sweep:
  threads: [1, 2, 3, 4, 5, 6, 7, 8]
