title: A shared counter on two Xeon Gold 6130
description: >-
  Shubhankar Gambhir, "What Does a Lock Actually Cost?" (2026), and
  github.com/Shubhankar-Gambhir/concurrent-data-structures-cpp (MIT licence), as medians of 5 runs. Sixteen cores of
  each Xeon 8275CL stand in. Each figure is the elapsed time for one increment by any thread. His two adds are the
  same instruction, so their difference shows how well a run repeats.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
ordering: {says: Variants over 25% apart in order 90% of the time, apart: 0.25, at_least: 0.9}
rows:
  - run: {experiment: counter-xeon, machine: xeon-8275cl}
    host: xeon-6130
    <<: {along: threads, figure: ns_per_op, unit: ns, target: curves, graded_from: 2, fitted: true, quick: [8]}
    rows:
      - name: add_relaxed
        run: {case: atomic_add}
        lock: atomic-add
        measured: {1: 8.636, 2: 62.11, 4: 48.08, 8: 40.98, 16: 37.04, 32: 34.36}
      - name: add_seq_cst
        run: {case: atomic_add}
        lock: atomic-add
        measured: {1: 8.636, 2: 47.39, 4: 41.32, 8: 37.45, 16: 34.01, 32: 34.25}
      - name: mutex_add
        run: {case: mutex_add}
        lock: mutex
        measured: {1: 25.84, 2: 149.2, 4: 196.1, 8: 142.9, 16: 144.9, 32: 144.9}
