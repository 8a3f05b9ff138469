format: 1
title: Turn TAS into TTAS
task: >-
  Your lock is test-and-set (TAS): a waiter swaps again and again, and every swap takes the cache line from another
  core. Step through it below, beside TTAS. Then change the marked line so that a waiter only reads until the lock
  looks free, and press Run.
hint: Put `while (load(word) != 0) pause();` in place of `pause();`.
settings:
  machine: toy
  machine.coherence.noise: 0.25  # or else the same core would win every race
  threads: 4
  workload.hold: 2us
  workload.think: 1us
  duration: 400us
code: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      pause();  // change this line
    }
  }

  release() { store(word, 0); }
# A TAS that swaps seldom enough to meet the second goal leaves the lock free for too long to meet the last two.
goals:
  - text: Cut the requests to the home by two fifths.
    metric: requests_per_op
    relative: true
    at_most: 0.6
  - text: "Wait in silence: with a hold of 100 µs, still send at most 18 requests for each operation."
    settings: &long_hold {workload.hold: 100us, workload.think: 50us, duration: 12ms}
    metric: requests_per_op
    at_most: 18
  - text: "See a release at once: keep 95% of the throughput."
    metric: ops_per_s
    relative: true
    at_least: 0.95
  - text: See it at once after the long hold too, and keep 98% of that throughput.
    settings: *long_hold
    metric: ops_per_s
    relative: true
    at_least: 0.98

solution: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      while (load(word) != 0) pause();
    }
  }

  release() { store(word, 0); }
other_solutions:
  - why: It reads before the first try too, and tries with a compare-and-swap
    code: |
      shared word;
      acquire() { do { while (load(word) != 0) {} } while (cas(word, 0, 1) != 0); }
      release() { store(word, 0); }
wrong_answers:
  - why: A slower TAS
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) work(1us); }
      release() { store(word, 0); }
  - why: A much slower TAS
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) work(20us); }
      release() { store(word, 0); }
  - why: TAS with backoff
    code: |
      shared word;
      acquire() { for (int delay = 200ns; swap(word, 1) != 0; delay = min(2 * delay, 32us)) work(delay); }
      release() { store(word, 0); }
  - why: The release is relaxed
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) { while (load(word) != 0) pause(); } }
      release() { store(word, 0, "relaxed"); }
  - why: No lock at all, but the threads never meet
    code: |
      shared word;
      acquire() { work(thread_id() * 1ms); }
      release() { store(word, 0); }
