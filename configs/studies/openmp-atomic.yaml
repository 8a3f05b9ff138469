title: OpenMP's atomic update, with threads that are not pinned
description: >-
  Brandon Burtchell and Martin Burtscher, github.com/burtscher/SyncPerformance (BSD 3-Clause licence),
  omp_atomicadd_scalar. An integer is updated by a locked add, and a double by a CAS loop. The hosts have two Xeon
  Gold 6226R, for which sixteen cores of each 8275CL stand in, and a Threadripper 2950X. Each figure is for one update
  by one thread, and is the difference of two timed loops.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
ordering: {says: Variants over 25% apart in order 90% of the time, apart: 0.25, at_least: 0.9}
rows:
  - name: xeon
    run: {experiment: openmp-atomic, machine: xeon-8275cl, cpus: '0-15,24-39,48-63,72-87'}
    host: xeon-6226r
    <<: {along: threads, figure: ns_per_op_per_thread, unit: ns, target: curves, graded_from: 2, fitted: true, quick: [16]}
    rows:
      - name: atomic_add
        run: {case: atomic_add}
        lock: atomic-add
        measured: {1: 6.519, 2: 25.24, 4: 44.66, 8: 133.8, 16: 209.9, 32: 480.1, 64: 1149}
      - name: cas_add
        run: {case: cas_add}
        lock: cas-loop
        measured: {1: 10.58, 2: 74.58, 4: 105.5, 8: 319.3, 16: 868.9, 32: 1727, 64: 4988}
  - name: zen
    run: {experiment: openmp-atomic, machine: threadripper-1950x}
    host: threadripper-2950x
    <<: {along: threads, figure: ns_per_op_per_thread, unit: ns, target: curves, graded_from: 2, fitted: true, quick: [16]}
    rows:
      - name: atomic_add
        run: {case: atomic_add}
        lock: atomic-add
        measured: {1: 10.82, 2: 24.62, 4: 31.24, 8: 105.1, 16: 200.8, 32: 359.5}
      - name: cas_add
        run: {case: cas_add}
        lock: cas-loop
        measured: {1: 6.639, 2: 22.43, 4: 46.85, 8: 238.5, 16: 510.9, 32: 2448}
