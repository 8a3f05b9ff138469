format: 1
title: A lock of one's own, beside MCS
description: It uses a file, a bundled name, an override and an inline definition.
machine: machine.yaml
kernel: {use: linux-7.0, hz: 1000, preempt: full}
workload:
  params: {hold: 100ns}
  code: |
    lock guard;
    shared total;
    loop() {
      acquire(guard);
      fetch_add(total, 1);
      work(hold);
      release(guard);
      work(random_exponential(0.5us));
    }
parts:
  lock:
    eager: {use: lock.yaml, polite: false}
cpus: [0, 1, 4, 8]
threads: 4
placement: spread
home: 0
warmup: 20us
duration: 0.2 ms
watchdog: 10ms
replicas: 2
seed: 1_000
start: both
events: [{at: 50us, preempt: holder, for: 5us}]
cases:
  own: {lock: lock.yaml, lock.spins: 10}
  eager: {lock: eager, atomics: llsc}
  queue: {lock: mcs}
sweep:
  workload.hold: [50ns, 1us]
baseline: {case: queue}
