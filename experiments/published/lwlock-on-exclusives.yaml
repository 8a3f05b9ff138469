title: PostgreSQL's LWLock on compare-and-swap, and written directly on exclusives
description: >-
  Sharers saturate one LWLock on Graviton2. The real test was pgbench, so this gives only a direction.
  `spinlab validate llsc-against-lse` adds the measurements.
machine: graviton2
lock: lwlock
workload:
  code: |
    lock table;

    loop() {
      acquire_shared(table);
      work(200ns);
      release_shared(table);
      work(random_exponential(2us));
    }
warmup: 200us
duration: 2ms
sweep:
  atomics: [llsc, lse]
  lock.exclusives: [false, true]
baseline: {lock.exclusives: false}
