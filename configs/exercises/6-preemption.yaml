format: 1
title: Survive a preempted holder
task: >-
  Six threads share two CPUs under Linux. When the holder is preempted, the waiters spin through their whole turns, on
  the very CPUs that it needs. Make them give way.
hint: >-
  A waiter can call `sched_yield()`. Or it can sleep in `futex_wait(word, 1)`, if the release calls `futex_wake(word, 1)`.
settings:
  machine: toy
  kernel: linux-7.0
  threads: 6
  cpus: 2
  workload.hold: 20us
  workload.think: 20us
  warmup: 5ms
  duration: 100ms
code: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      while (load(word) != 0) pause();
    }
  }

  release() { store(word, 0); }
solution: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      while (load(word) != 0) sched_yield();
    }
  }

  release() { store(word, 0); }
goals:
  - text: Get one and a half times the throughput.
    metric: ops_per_s
    relative: true
    at_least: 1.5
