format: 1
title: Add backoff
task: >-
  With a short critical section and many cores, every release sets off a rush of reads and swaps, and the holder's
  own requests queue behind them. Make a thread that loses the race stay away for a while, and for longer each time.
hint: After each failed swap, `work(random(bound))`, and then double `bound`, up to a limit such as `8us`.
settings: {machine: graviton2, threads: 16, workload.hold: 50ns, workload.think: 200ns}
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
    int bound = 500ns;
    while (swap(word, 1) != 0) {
      work(random(bound));
      bound = min(2 * bound, 8us);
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
