title: An atomic add and a mutex, on two sockets of sixteen cores
description: Shubhankar Gambhir's benchmark. `spinlab validate counter-xeon` puts his measurements beside it.
machine: xeon-8275cl
machine.core_types.cascade-lake.gigahertz: 2.1
kernel: linux-6.1
cpus: 0-15,24-39
workload: counter
placement: compact
iterations: 1000  # of the real 1,000,000
start: calm
replicas: 4
cases:
  atomic_add: {workload.method: add}
  mutex_add: {lock: mutex}
sweep:
  threads: [1, 2, 4, 8, 16, 32]
