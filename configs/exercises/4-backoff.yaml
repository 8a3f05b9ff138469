format: 1
title: Add backoff
task: >-
  With a short critical section and many cores, every release sets off a rush of reads and swaps, and the holder's
  own requests queue behind them. Make a thread that loses the race stay away for a while, and for longer each time.
hint: >-
  Start with `int bound = 500ns;`. After each failed swap, `work(random(bound));` and then
  `bound = min(2 * bound, 8us);`. The loop of reads may stay or go.
settings:
  machine: toy
  machine.topology.cores_per_socket: 64
  machine.coherence.noise: 0.25
  threads: 64
  workload.distribution: exponential
  workload.hold: 50ns
  workload.think: 8us
  duration: 3ms
code: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      while (load(word) != 0) pause();
    }
  }

  release() { store(word, 0); }
goals:
  - text: Get one and a half times the throughput.
    metric: ops_per_s
    relative: true
    at_least: 1.5
  - text: Shut no thread out (a fairness of 0.5, where 1 is perfect).
    metric: fairness
    at_least: 0.5
  - text: "Stay away only as long as is needed: with two threads, let 99% of the waits end within 1.3 µs."
    settings: {threads: 2, workload.think: 2us}
    metric: wait_p99_ns
    at_most: 1300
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
    int bound = 500ns;
    while (swap(word, 1) != 0) {
      work(random(bound));
      bound = min(2 * bound, 8us);
    }
  }

  release() { store(word, 0); }
other_solutions:
  - why: The hint, with the reads after the delay
    code: |
      shared word;
      acquire() {
        int bound = 500ns;
        while (swap(word, 1) != 0) {
          work(random(bound));
          bound = min(2 * bound, 8us);
          while (load(word) != 0) pause();
        }
      }
      release() { store(word, 0); }
  - why: The hint, with the reads before the delay
    code: |
      shared word;
      acquire() {
        int bound = 500ns;
        while (swap(word, 1) != 0) {
          while (load(word) != 0) pause();
          work(random(bound));
          bound = min(2 * bound, 8us);
        }
      }
      release() { store(word, 0); }
wrong_answers:
  - why: A short delay that never grows
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) work(500ns); }
      release() { store(word, 0); }
  - why: A long delay from the start
    code: |
      shared word;
      acquire() { while (swap(word, 1) != 0) work(4us); }
      release() { store(word, 0); }
  - why: Every thread is slowed, whether or not it loses
    code: |
      shared word;
      acquire() { work(30us); while (swap(word, 1) != 0) { while (load(word) != 0) pause(); } }
      release() { store(word, 0); }
  - why: A ticket lock, which ends the rush with a queue
    code: |
      shared next;
      shared serving;
      acquire() { int ticket = fetch_add(next, 1); while (load(serving) != ticket) pause(); }
      release() { store(serving, load(serving) + 1); }
  - why: A queue whose waiters give their CPUs up
    code: |
      shared next;
      shared turn[threads];
      private ticket;
      acquire() {
        ticket = fetch_add(next, 1);
        for (int spins = 0; load(turn[ticket % threads]) != ticket; spins++) { if (spins < 100) pause(); else sched_yield(); }
      }
      release() { store(turn[(ticket + 1) % threads], ticket + 1); }
