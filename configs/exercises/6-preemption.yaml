format: 1
title: Survive a preempted holder
task: >-
  Six threads share two CPUs under Linux. When the holder is preempted, the waiters spin through their whole turns, on
  the very CPUs that it needs. Make them give way.
hint: >-
  A waiter can call `sched_yield()` in place of `pause()`. Or it can sleep in `futex_wait(word, 1)`, if the release
  calls `futex_wake(word, 1)` after its store.
settings:
  machine: toy
  kernel: linux-7.2
  threads: 6
  cpus: 2
  workload.hold: 100us
  workload.think: 100us
  warmup: 5ms
  duration: 200ms
code: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      while (load(word) != 0) pause();
    }
  }

  release() { store(word, 0); }
goals:
  - text: Finish 7,000 operations a second. One thread alone can do 5,000, and the lock allows 10,000.
    metric: ops_per_s
    at_least: 7000
  - text: Spend at most a tenth of the CPUs' time on spinning.
    metric: spin_share
    at_most: 0.1

solution: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      while (load(word) != 0) sched_yield();
    }
  }

  release() { store(word, 0); }
other_solutions:
  - why: The hint, with a futex
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) { while (load(word) != 0) futex_wait(word, 1); } }
      release() { store(word, 0); futex_wake(word, 1); }
wrong_answers:
  - why: The wake-up comes before the store
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) futex_wait(word, 1); }
      release() { futex_wake(word, 1); store(word, 0); }
  - why: Waiters sleep so long that one thread does everything
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) { while (load(word) != 0) sleep(1s); } }
      release() { store(word, 0); }
  - why: Threads take long turns, and so only one CPU is of use
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) { while (load(word) != 0) sleep(10ms); } }
      release() { store(word, 0); }
  - why: Spinning slowly still keeps the CPU
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) { while (load(word) != 0) work(50us); } }
      release() { store(word, 0); }
