format: 1
title: Make a lock fair
task: >-
  The core that has just released this lock still has its line, and takes it again before any waiter has seen it
  free. One thread does nearly all the work. Make the threads take turns.
hint: >-
  Hand out tickets with `fetch_add(next, 1)`, and let each thread wait until a second word, `serving`, shows its number.
settings: {machine: toy, threads: 4, workload.hold: 300ns, workload.think: 0ns}
code: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      while (load(word) != 0) pause();
    }
  }

  release() { store(word, 0); }
solution: |
  shared next;
  shared serving;

  acquire() {
    int ticket = fetch_add(next, 1);
    while (load(serving) != ticket) pause();
  }

  release() { store(serving, load(serving) + 1); }
goals:
  - text: Give every thread the same share (a fairness of 0.99, where 1 is perfect).
    metric: fairness
    at_least: 0.99
  - text: Let 99% of the waits end within 3 µs.
    metric: wait_p99_ns
    at_most: 3000
