title: A shared counter on a desktop Zen 4
description: >-
  github.com/abhinavshreshth/hft-lab, project 6 (2026), on a Ryzen 9 7900X under WSL2. The guest cannot see the
  chiplets, so we take the last three threads to be on the second. Each figure is the elapsed time for one increment
  by any thread.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
ordering: {says: Variants over 25% apart in order 90% of the time, apart: 0.25, at_least: 0.9}
rows:
  - run: {experiment: counter-zen4, machine: ryzen-7900x}
    <<: {along: threads, figure: ns_per_op, unit: ns, target: curves, graded_from: 2, fitted: true, quick: [4]}
    rows:
      - name: atomic_add
        run: {case: atomic_add}
        lock: atomic-add
        measured: {1: 1.415, 2: 4.216, 3: 4.49, 4: 4.511, 5: 5.043, 6: 5.283, 7: 5.537, 8: 6.435}
      - name: cas_add
        run: {case: cas_add}
        lock: cas-loop
        measured: {1: 1.756, 2: 10.67, 3: 10.31, 4: 10.35, 5: 10.32, 6: 10.34, 7: 11.22, 8: 14.99}
      - name: ttas
        run: {case: ttas}
        lock: ttas
        measured: {1: 1.562, 2: 11.24, 3: 14.64, 4: 21.98, 5: 28.33, 6: 36.77, 7: 56.5, 8: 83.33}
      - name: mutex_add
        run: {case: mutex_add}
        lock: mutex
        measured: {1: 4.266, 2: 11.98, 3: 9.425, 4: 12.58, 5: 14.49, 6: 16.37, 7: 18.15, 8: 19.42}
