title: Backoff in glibc's adaptive mutex
description: >-
  Wangyang Guo of Intel, in the message of glibc's commit 8162147872 (2022), on two Xeon 8280L, for which two 8275CL
  stand in. Each figure is the time with backoff over the time without. Lengths are in the benchmark's units of
  work: a length of n is n + 1 units, and we estimate a unit at 34 cycles.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
ordering: {says: The faster of the two is right 90% of the time if they are over 25% apart, apart: 0.25, at_least: 0.9}
rows:
  - run: {experiment: glibc-backoff, machine: xeon-8275cl, case: backoff}
    over: {case: plain}
    <<: {along: threads, figure: op_latency_mean_ns, unit: ratio, target: curves, fitted: true, lock: mutex}
    rows:
      - name: critical 0 other 1
        run: {workload.hold: 34 cycles, workload.think: 68 cycles}
        quick: [8]
        measured: {2: 0.58, 8: 0.49, 32: 0.44}
      - name: critical 0 other 128
        run: {workload.hold: 34 cycles, workload.think: 4386 cycles}
        measured: {2: 1, 8: 0.67, 32: 0.61}
      - name: critical 8 other 1
        run: {workload.hold: 306 cycles, workload.think: 68 cycles}
        quick: [8]
        measured: {2: 0.66, 8: 0.63, 32: 0.59}
      - name: critical 8 other 128
        run: {workload.hold: 306 cycles, workload.think: 4386 cycles}
        measured: {2: 1.02, 8: 0.73, 32: 0.67}
      - name: critical 32 other 1
        run: {workload.hold: 1122 cycles, workload.think: 68 cycles}
        quick: [8]
        measured: {2: 1.17, 8: 0.87, 32: 0.86}
      - name: critical 32 other 128
        run: {workload.hold: 1122 cycles, workload.think: 4386 cycles}
        measured: {2: 0.95, 8: 0.89, 32: 0.85}
      - name: critical 128 other 1
        run: {workload.hold: 4386 cycles, workload.think: 68 cycles}
        quick: [8]
        measured: {2: 1.01, 8: 1.17, 32: 1.12}
      - name: critical 128 other 128
        run: {workload.hold: 4386 cycles, workload.think: 4386 cycles}
        measured: {2: 1.06, 8: 1.14, 32: 1.26}
