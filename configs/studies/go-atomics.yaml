title: Go's atomic add and read lock on all of a Graviton2
description: >-
  Andrey Pechkurov's BENCHMARKS.md in github.com/puzpuzpuz/xsync (MIT licence), run by @felixge on a c6g.metal with Go
  1.19.3. Each figure is the elapsed time for one operation of any thread.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
ordering: {says: Variants over 25% apart in order 90% of the time, apart: 0.25, at_least: 0.9}
rows:
  - run: {experiment: go-atomics, machine: graviton2}
    <<: {along: threads, figure: ns_per_op, unit: ns, target: curves, graded_from: 2, fitted: true, quick: [8]}
    rows:
      - name: atomic_add
        run: {case: atomic_add}
        lock: atomic-add
        measured: {1: 7.6, 2: 12.6, 4: 13.5, 8: 12.7, 16: 12.8, 32: 13, 64: 12.9}
      - name: read_lock
        run: {case: read_lock}
        lock: atomic-add
        measured: {1: 121, 2: 128, 4: 124, 8: 101, 16: 92.9, 32: 89.9, 64: 88.4}
