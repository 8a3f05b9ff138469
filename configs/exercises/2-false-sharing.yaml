format: 1
title: Cure false sharing
task: >-
  In this lock each waiter watches a word of its own, so a release should disturb only the next in line. Yet every
  waiter loses its copy at every release. Find out why, and cure it.
hint: Caches track lines, not words. `beside` puts words on one line; without it, each gets its own.
settings: {machine: graviton2, threads: 7, workload.hold: 500ns, workload.think: 100ns, workload.lines: 0}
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
goals:
  - text: Send at most six requests for each operation.
    metric: requests_per_op
    at_most: 6
  - text: Go on serving every thread alike.
    metric: fairness
    at_least: 0.99
