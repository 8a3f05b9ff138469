title: Arm's lockhammer on a 48-CPU x86
description: >-
  Arm's results of June 2018 for the host "x86-2", github.com/ARM-software/synchronization-benchmarks. It is
  unnamed, and looks like one Skylake server of 24 cores. Each time is the median of 9 runs, in ns for one
  round of one thread. Fairness is the share of the run for which the mean thread was still running.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
  fairness: {says: Median error of fairness at most 10%, within: 0.1, median: true}
ordering: {says: Variants over 25% apart in order 90% of the time, apart: 0.25, at_least: 0.9}
rows:
  - name: no work
    run: {experiment: lockhammer-no-work, machine: x86-48}
    <<: &curve {along: threads, figure: op_latency_mean_ns, unit: ns, target: curves, fitted: [2, 4, 8, 16, 32, 48]}
    quick: [1, 6, 16]
    rows:
      - name: incdec_refcount
        run: {case: incdec_refcount}
        lock: atomic-add
        graded_from: 2
        measured: {1: 19.24, 2: 29.82, 4: 165.4, 6: 243.7, 8: 329.4, 12: 505.3, 16: 676, 24: 998.4, 32: 1352,
                   40: 1633, 48: 2017}
      - name: cas_lockref
        run: {case: cas_lockref}
        lock: cas-loop
        graded_from: 2
        measured: {1: 24.46, 2: 59.51, 4: 583.8, 6: 979.4, 8: 1361, 12: 2146, 16: 3156, 24: 4965, 32: 6762,
                   40: 8896, 48: 10550}
      - name: swap_mutex
        run: {case: swap_mutex}
        lock: tas
        graded_from: 2
        measured: {1: 11.09, 2: 16, 4: 266.5, 6: 597.8, 8: 1024, 12: 2247, 16: 4046, 24: 8345, 32: 15680,
                   40: 24230, 48: 42330}
      - name: ticket_spinlock
        run: {case: ticket_spinlock}
        lock: ticket
        graded_from: 2
        measured: {1: 18.14, 2: 75.05, 4: 442.4, 6: 747.4, 8: 1131, 12: 2064, 16: 3316, 24: 6371, 32: 10600,
                   40: 15590, 48: 21710}
      - name: queued_spinlock
        run: {case: queued_spinlock}
        lock: queue
        graded_from: 2
        measured: {1: 11.48, 2: 23.74, 4: 584.6, 6: 1045, 8: 1493, 12: 2353, 16: 3215, 24: 4873, 32: 6651,
                   40: 8399, 48: 10100}
  - name: hold 200ns think 1us
    run: {experiment: lockhammer-with-work, machine: x86-48}
    <<: *curve
    quick: [1, 6, 16]
    rows:
      - name: incdec_refcount
        run: {case: incdec_refcount}
        lock: atomic-add
        graded_from: 40
        measured: {1: 1223, 2: 1237, 4: 1297, 6: 1316, 8: 1312, 12: 1318, 16: 1348, 24: 1550, 32: 1646,
                   40: 1900, 48: 2263}
      - name: cas_lockref
        run: {case: cas_lockref}
        lock: cas-loop
        graded_from: 12
        measured: {1: 1221, 2: 1236, 4: 1332, 6: 1388, 8: 1555, 12: 2028, 16: 2732, 24: 4209, 32: 5855,
                   40: 7480, 48: 9294}
      - name: swap_mutex
        run: {case: swap_mutex}
        lock: tas
        graded_from: 8
        measured: {1: 1217, 2: 1237, 4: 1288, 6: 1820, 8: 2864, 12: 6174, 16: 9085, 24: 17300, 32: 29330,
                   40: 43730, 48: 58040}
      - name: ticket_spinlock
        run: {case: ticket_spinlock}
        lock: ticket
        graded_from: 6
        measured: {1: 1220, 2: 1240, 4: 1308, 6: 1906, 8: 2849, 12: 4586, 16: 6775, 24: 12850, 32: 20550,
                   40: 29480, 48: 39810}
      - name: queued_spinlock
        run: {case: queued_spinlock}
        lock: queue
        graded_from: 6
        measured: {1: 1218, 2: 1232, 4: 1281, 6: 2011, 8: 2433, 12: 3814, 16: 5101, 24: 7727, 32: 10420,
                   40: 13070, 48: 15640}
  - name: hold 1us think 5us
    run: {experiment: lockhammer-long-work, machine: x86-48}
    <<: *curve
    rows:
      - name: cas_lockref
        run: {case: cas_lockref}
        lock: cas-loop
        measured: {48: 9131}
      - name: swap_mutex
        run: {case: swap_mutex}
        lock: tas
        measured: {16: 21290, 32: 55550, 48: 98900}
      - name: ticket_spinlock
        run: {case: ticket_spinlock}
        lock: ticket
        measured: {16: 18590, 32: 42080, 48: 67070}
      - name: queued_spinlock
        run: {case: queued_spinlock}
        lock: queue
        measured: {16: 17810, 32: 35590, 48: 53700}
  - name: fairness with no work
    run: {experiment: lockhammer-no-work, machine: x86-48}
    <<: {along: threads, figure: running_share, unit: share, target: fairness, fitted: true}
    rows:
      - {name: incdec_refcount, run: {case: incdec_refcount}, lock: atomic-add, measured: {16: 0.941, 48: 0.957}}
      - {name: cas_lockref, run: {case: cas_lockref}, lock: cas-loop, measured: {16: 0.982, 48: 0.963}}
      - {name: swap_mutex, run: {case: swap_mutex}, lock: tas, measured: {16: 0.966, 48: 0.777}}
      - {name: ticket_spinlock, run: {case: ticket_spinlock}, lock: ticket, measured: {16: 0.992, 48: 0.998}}
      - {name: queued_spinlock, run: {case: queued_spinlock}, lock: queue, measured: {16: 0.992, 48: 0.995}}
