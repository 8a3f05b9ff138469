title: Six spin locks on a desktop
description: >-
  Nick (CoffeeBeforeArch), "Spinlocks", parts 1 to 7 (2020), github.com/CoffeeBeforeArch/CoffeeBeforeArch.github.io.
  The host is an unnamed x86 with 8 CPUs, taken as four Skylake cores at 4 GHz. Each figure is the elapsed time for
  one operation of any thread. His own repeats differ by about 15%.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
ordering: {says: Variants over 25% apart in order 90% of the time, apart: 0.25, at_least: 0.9}
rows:
  - run: {experiment: desktop-spinlocks, machine: i7-6700k}
    <<: {along: threads, figure: ns_per_op, unit: ns, target: curves, fitted: true, quick: [4]}
    rows:
      - {name: tas, run: {case: tas}, lock: tas, measured: {2: 71, 4: 167, 8: 308.8}}
      - {name: ttas, run: {case: ttas}, lock: ttas, measured: {2: 52, 4: 72.25, 8: 114.2}}
      - {name: four_pauses, run: {case: four_pauses}, lock: ttas, measured: {2: 12.4, 4: 23.98, 8: 58.38}}
      - {name: exp_backoff, run: {case: exp_backoff}, lock: ttas, measured: {2: 11.5, 4: 11.4, 8: 11.4}}
      - {name: ticket, run: {case: ticket}, lock: ticket, measured: {2: 56.5, 4: 74.25, 8: 86.62}}
      - {name: pthread_spin, run: {case: pthread_spin}, lock: ttas, measured: {2: 14.1, 4: 33.5, 8: 58.12}}
