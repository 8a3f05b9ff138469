format: 1
title: Live with PREEMPT_LAZY
task: >-
  Sixteen server threads share four CPUs, and each takes a page fault while it holds your lock. PREEMPT_FULL preempts a
  thread at once, almost always outside the lock. PREEMPT_LAZY waits for its next return from the kernel, which is that
  fault. Step through the moment below, and set Preemption to each mode to compare the curves. Then make the lock do as
  well under PREEMPT_LAZY, without slowing it when the holder is running.
hint: >-
  A running holder is done within microseconds, so a long wait means that it has been preempted. Start with
  `int spins = 0;`, and in place of `pause();` write `{ if (++spins < 500) pause(); else sched_yield(); }`.
settings:
  machine: toy
  kernel: linux-7.2
  kernel.preempt: lazy
  workload: service
  workload.faults: 1
  threads: 16
  cpus: 4
  warmup: 5ms
  duration: 300ms
code: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      while (load(word) != 0) pause();
    }
  }

  release() { store(word, 0); }
goals:
  - text: Serve 12,000 requests a second, of the 13,300 that the clients could send.
    metric: ops_per_s
    at_least: 12000
  - text: Let 99% of the waits end within 800 µs.
    metric: wait_p99_ns
    at_most: 800000
  - text: "Still spin for a running holder: with a CPU each and a system call of 3 µs, keep 90% of a busy lock's throughput."
    settings:
      workload: critical-section
      workload.distribution: exponential
      workload.hold: 500ns
      workload.think: 2us
      kernel.syscall: 3us
      threads: 4
      warmup: 100us
      duration: 3ms
    metric: ops_per_s
    relative: true
    at_least: 0.9

solution: |
  shared word;

  acquire() {
    int spins = 0;
    while (swap(word, 1) != 0) {
      while (load(word) != 0) { if (++spins < 500) pause(); else sched_yield(); }
    }
  }

  release() { store(word, 0); }
other_solutions:
  - why: It spins for a while, and then naps
    code: |
      shared word;
      acquire() {
        for (int spins = 0; load(word) != 0 || swap(word, 1) != 0; spins++) {
          if (spins < 500) pause();
          else sleep(20us);
        }
      }
      release() { store(word, 0); }
wrong_answers:
  - why: It enters the kernel however short the wait
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) { while (load(word) != 0) sched_yield(); } }
      release() { store(word, 0); }
  - why: Spinning slowly still keeps the CPU
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) { while (load(word) != 0) work(200ns); } }
      release() { store(word, 0); }
  - why: Its naps are far longer than the holder's absence
    code: |
      shared word;
      acquire() {
        for (int spins = 0; load(word) != 0 || swap(word, 1) != 0; spins++) {
          if (spins < 500) pause();
          else sleep(10ms);
        }
      }
      release() { store(word, 0); }
