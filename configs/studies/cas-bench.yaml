title: A loop of load and CAS on sixteen Cortex-A72
description: >-
  Willy Tarreau, github.com/wtarreau/atomic-tests: one run of `cas-bench -o 4 -r 0` (2021) on an NXP LX2160A.
  The time is for one success of any thread, and fairness is Jain's index of the threads' successes.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
  fairness: {says: Median error of fairness at most 10%, within: 0.1, median: true}
rows:
  - run: {experiment: cas-bench, machine: lx2160a}
    <<: {along: threads, lock: cas-loop, fitted: true, quick: true}
    rows:
      - {name: cas_loop, figure: ns_per_op, unit: ns, target: curves, measured: {16: 113.6}}
      - {name: fairness, figure: fairness, unit: index, target: fairness, measured: {16: 0.937}}
