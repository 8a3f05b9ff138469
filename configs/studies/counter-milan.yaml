title: One atomic increment on EPYC Milan
description: >-
  Paul McKenney, "Is Parallel Programming Hard", github.com/paulmckrcu/perfbook, count_atomic (2024), in a virtual
  machine of 166 CPUs with unpinned threads. One socket of the EPYC 7R13 stands in. Each figure is for one increment
  by one thread.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
rows:
  - run: {experiment: counter-milan, machine: epyc-7r13}
    host: epyc-milan
    <<: {along: threads, figure: ns_per_op_per_thread, unit: ns, target: curves, graded_from: 2, fitted: true, quick: [16]}
    rows:
      - {name: atomic_add, lock: atomic-add, measured: {1: 2.529, 2: 11.21, 4: 24.88, 8: 51.69, 16: 115.5, 32: 268.1, 64: 584.3, 96: 991.6}}
