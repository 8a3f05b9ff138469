format: 1
title: Cure false sharing
task: >-
  In this lock each waiter watches a word of its own, so a release should disturb only the next in line. Yet every
  waiter loses its copy at every release. Find out why, and cure it.
hint: Caches track lines, not words. `beside` puts words on one line; without it, each gets its own.
settings:
  machine: toy
  machine.topology.cores_per_socket: 7  # a line holds 8 words
  threads: 7
  workload.hold: 500ns
  workload.think: 100ns
  workload.lines: 0
code: |
  shared next;
  shared turn[threads] beside next;
  private ticket;

  acquire() {
    ticket = fetch_add(next, 1);
    while (load(turn[ticket % threads]) != ticket) pause();
  }

  release() {
    store(turn[(ticket + 1) % threads], ticket + 1);
  }
goals:
  - text: Send at most six requests for each operation.
    metric: requests_per_op
    at_most: 6
  - text: Send no more than that when the lock is held for 5 µs.
    settings: {workload.hold: 5us, duration: 1ms}
    metric: requests_per_op
    at_most: 6
  - text: Keep nine tenths of the throughput.
    metric: ops_per_s
    relative: true
    at_least: 0.9
  - text: Go on serving every thread alike.
    metric: fairness
    at_least: 0.99

solution: |
  shared next;
  shared turn[threads];
  private ticket;

  acquire() {
    ticket = fetch_add(next, 1);
    while (load(turn[ticket % threads]) != ticket) pause();
  }

  release() {
    store(turn[(ticket + 1) % threads], ticket + 1);
  }
wrong_answers:
  - why: The words still share a line, but waiters look at it late
    code: |
      shared next;
      shared turn[threads] beside next;
      private ticket;
      acquire() { ticket = fetch_add(next, 1); work(3us); while (load(turn[ticket % threads]) != ticket) pause(); }
      release() { store(turn[(ticket + 1) % threads], ticket + 1); }
  - why: They still share a line, and waiters look seldom
    code: |
      shared next;
      shared turn[threads] beside next;
      private ticket;
      acquire() { ticket = fetch_add(next, 1); while (load(turn[ticket % threads]) != ticket) work(15us); }
      release() { store(turn[(ticket + 1) % threads], ticket + 1); }
  - why: Only the counter is moved off the line
    code: |
      shared next;
      shared line;
      shared turn[threads] beside line;
      private ticket;
      acquire() { ticket = fetch_add(next, 1); while (load(turn[ticket % threads]) != ticket) pause(); }
      release() { store(turn[(ticket + 1) % threads], ticket + 1); }
