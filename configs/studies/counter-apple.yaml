title: One atomic add on an Apple M3 Pro
description: >-
  Sakshay Mahna, github.com/SakshayMahna/cpp-concurrency-lab, as medians of 7 runs. His chip has five performance
  cores. Each figure is the elapsed time for one add of any thread, and he distrusts differences under 20%. Background
  priority keeps threads on the efficiency cores.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
ordering: {says: Variants over 25% apart in order 90% of the time, apart: 0.25, at_least: 0.9}
rows:
  - run: {experiment: counter-apple, machine: m3-pro}
    <<: {along: threads, figure: ns_per_op, unit: ns, target: curves, graded_from: 2, fitted: true, quick: [4]}
    rows:
      - name: atomic_add
        run: {case: atomic_add}
        lock: atomic-add
        measured: {1: 2.2, 2: 3.4, 3: 5.2, 4: 6, 5: 7.4, 6: 20.7, 7: 26.7, 8: 38.6, 10: 24.9, 11: 28.5}
      - name: background
        run: {case: background}
        lock: atomic-add
        measured: {1: 2.7, 2: 5.2, 3: 21.9, 4: 20.5, 5: 20.9, 6: 22.8}
