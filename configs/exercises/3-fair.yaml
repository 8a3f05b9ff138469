format: 1
title: Make a lock fair
task: >-
  The core that has just released this lock still has its line, and takes it again before any waiter has seen it
  free. One thread does nearly all the work. Make the threads take turns.
hint: >-
  Hand out tickets with `fetch_add(next, 1)`, and let each thread wait until a second word, `serving`, shows its number.
  A release adds one to `serving`.
settings: {machine: toy, threads: 4, workload.hold: 300ns, workload.think: 0ns}
code: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      while (load(word) != 0) pause();
    }
  }

  release() { store(word, 0); }
goals:
  - text: Give every thread the same share (a fairness of 0.99, where 1 is perfect).
    metric: fairness
    at_least: 0.99
  - text: "Wait only for threads that want the lock: when they come at random, let 99% of the waits end within 3 µs."
    settings: {workload.distribution: exponential, workload.hold: 100ns, workload.think: 3us}
    metric: wait_p99_ns
    at_most: 3000
  - text: "Let nobody be overtaken: with 8 threads that hold the lock for 5 µs, no wait may pass 45 µs."
    settings:
      machine.topology.cores_per_socket: 8
      machine.coherence.noise: 0.25
      threads: 8
      workload.hold: 5us
      duration: 2ms
    metric: wait_max_ns
    at_most: 45000

solution: |
  shared next;
  shared serving;

  acquire() {
    int ticket = fetch_add(next, 1);
    while (load(serving) != ticket) pause();
  }

  release() { store(serving, load(serving) + 1); }
other_solutions:
  - why: The release is an atomic add
    code: |
      shared next;
      shared serving beside next;
      acquire() { int ticket = fetch_add(next, 1); while (load(serving) != ticket) pause(); }
      release() { fetch_add(serving, 1); }
wrong_answers:
  - why: The releaser stands back, and the others race
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) { while (load(word) != 0) pause(); } }
      release() { store(word, 0); work(1us); }
  - why: The release is relaxed
    code: |
      shared next;
      shared serving;
      acquire() { int ticket = fetch_add(next, 1); while (load(serving) != ticket) pause(); }
      release() { store(serving, load(serving) + 1, "relaxed"); }
  - why: The lock goes round in a fixed order, and so waits for threads that do not want it
    code: |
      shared turn;
      acquire() { while (load(turn) != thread_id()) pause(); }
      release() { store(turn, (thread_id() + 1) % threads); }
