title: Arm's lockhammer, with no hold or think
description: Each thread does a fixed number of rounds. `spinlab validate lockhammer` puts Arm's measurements beside it.
machine: x86-48
# The loop itself: a round of lockhammer's `empty` test takes 6 ns, which we split evenly round the release.
workload.hold: 3ns
workload.think: 3ns
iterations: 200  # of the real 5,000
placement: compact  # both siblings of a core first, as the real threads were pinned
start: calm
replicas: 4
cases:
  incdec_refcount: {workload: refcount, workload.method: add}
  cas_lockref: {workload: refcount, workload.method: reload-cas}
  swap_mutex: {lock: tas, lock.spin_hint: none, workload.lines: 0}
  ticket_spinlock: {lock: ticket, workload.lines: 0}
  queued_spinlock: {lock: qspinlock, workload.lines: 0}
sweep:
  threads: [1, 2, 4, 6, 8, 12, 16, 24, 32, 40, 48]
