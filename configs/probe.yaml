# The contended benchmarks that `spinlab probe` runs on a host, and then simulates. docs/measure.md has the method.
# Saved figures name the benchmarks, so one that changes needs a new name.

# The keys of every simulated run.
simulated: {warmup: 20us, duration: 100us, replicas: 3, start: calm}

# On two threads only. It times a hand-off again, and so shows whether the host is stable.
hand_off:
  ping-pong: {workload: ping-pong}

# Each comes saturated and with time between its operations, since the two depend on different keys.
fitted:
  add: {workload: refcount, workload.method: add}
  add-think: {workload: refcount, workload.method: add, workload.think: 200ns}
  cas: {workload: refcount, workload.method: cas}
  cas-think: {workload: refcount, workload.method: cas, workload.think: 200ns}
  tas: {lock: tas, workload.hold: 20ns, workload.think: 50ns}
  tas-think: {lock: tas, workload.hold: 50ns, workload.think: 500ns}
  ttas: {lock: ttas, workload.hold: 20ns, workload.think: 50ns}
  ttas-think: {lock: ttas, workload.hold: 50ns, workload.think: 500ns}
  ticket: {lock: ticket, workload.hold: 20ns, workload.think: 50ns}
  ticket-think: {lock: ticket, workload.hold: 50ns, workload.think: 500ns}

# One lock that is measured but not fitted, so that it shows how well the fit predicts.
left_out:
  mcs: {lock: mcs, workload.hold: 20ns, workload.think: 50ns}
  mcs-think: {lock: mcs, workload.hold: 50ns, workload.think: 500ns}
