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
# A TAS that swaps seldom enough to meet the second goal leaves the lock free for too long to meet the next two.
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
  - text: "Keep no queue, so that a preempted waiter holds nobody up: with 6 threads on 2 CPUs, keep 70% of the throughput."
    settings:
      kernel: linux-7.2
      kernel.hz: 10000  # short turns, so that a short run has many
      kernel.base_slice: 100us
      threads: 6
      cpus: 2
      workload.hold: 100ns
      workload.think: 3us
      warmup: 3ms
      duration: 8ms
    metric: ops_per_s
    relative: true
    at_least: 0.7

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
  - why: A ticket lock, which waits by reading, but in a queue
    code: |
      shared next;
      shared serving;
      acquire() { int ticket = fetch_add(next, 1); while (load(serving) != ticket) pause(); }
      release() { store(serving, load(serving) + 1); }
