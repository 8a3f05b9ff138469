format: 1
title: Turn TAS into TTAS
task: >-
  Your lock is test-and-set (TAS): a waiter swaps again and again, and every swap takes the cache line from another
  core. Step through it below, beside TTAS. Then change the marked line so that a waiter only reads until the lock
  looks free, and press Run.
hint: Put `while (load(word) != 0) pause();` in place of `pause();`.
settings: {machine: toy, threads: 4, workload.hold: 2us, workload.think: 200ns}
code: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      pause();  // change this line
    }
  }

  release() { store(word, 0); }
solution: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      while (load(word) != 0) pause();
    }
  }

  release() { store(word, 0); }
goals:
  - text: Cut the requests to the home by two fifths.
    metric: requests_per_op
    relative: true
    at_most: 0.6
  - text: Keep nine tenths of the throughput.
    metric: ops_per_s
    relative: true
    at_least: 0.9
