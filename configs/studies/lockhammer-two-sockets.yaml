title: Arm's lockhammer on a 40-CPU x86
description: >-
  Arm's results of June 2018 for the host "x86-4", github.com/ARM-software/synchronization-benchmarks. It is
  unnamed, and looks like two Xeons of 10 cores from before Skylake. Each time is the median of 9 runs, in ns
  for one round of one thread. Fairness is the share of the run for which the mean thread was still running.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
  fairness: {says: Median error of fairness at most 10%, within: 0.1, median: true}
ordering: {says: Variants over 25% apart in order 90% of the time, apart: 0.25, at_least: 0.9}
rows:
  - name: no work
    run: {experiment: lockhammer-no-work, machine: xeon-e5-2630v4}
    <<: &curve {along: threads, figure: op_latency_mean_ns, unit: ns, target: curves, fitted: [2, 4, 8, 20, 24, 40]}
    quick: [4, 20]
    rows:
      - name: incdec_refcount
        run: {case: incdec_refcount}
        lock: atomic-add
        measured: {2: 35, 4: 181.5, 8: 363.2, 20: 871.5, 24: 1031, 40: 1557}
      - name: cas_lockref
        run: {case: cas_lockref}
        lock: cas-loop
        measured: {2: 74.42, 4: 767.6, 8: 1970, 20: 6091, 24: 4863, 40: 6919}
      - name: swap_mutex
        run: {case: swap_mutex}
        lock: tas
        measured: {2: 61.69, 4: 321.9, 8: 1420, 20: 8162, 24: 13700, 40: 52210}
      - name: ticket_spinlock
        run: {case: ticket_spinlock}
        lock: ticket
        measured: {2: 53.07, 4: 358.6, 8: 855.3, 20: 3194, 24: 5564, 40: 9776}
      - name: queued_spinlock
        run: {case: queued_spinlock}
        lock: queue
        measured: {2: 29.13, 4: 455.2, 8: 975.8, 20: 2595, 24: 4927, 40: 9333}
  - name: hold 200ns think 1us
    run: {experiment: lockhammer-with-work, machine: xeon-e5-2630v4}
    <<: *curve
    quick: [4, 20]
    rows:
      - name: incdec_refcount
        run: {case: incdec_refcount}
        lock: atomic-add
        measured: {40: 5015}
      - name: cas_lockref
        run: {case: cas_lockref}
        lock: cas-loop
        measured: {20: 6587, 24: 6592, 40: 10750}
      - name: swap_mutex
        run: {case: swap_mutex}
        lock: tas
        measured: {8: 2767, 20: 11680, 24: 40470, 40: 70440}
      - name: ticket_spinlock
        run: {case: ticket_spinlock}
        lock: ticket
        measured: {8: 2731, 20: 7692, 24: 14760, 40: 25320}
      - name: queued_spinlock
        run: {case: queued_spinlock}
        lock: queue
        measured: {8: 2566, 20: 6277, 24: 8928, 40: 17220}
  - name: hold 1us think 5us
    run: {experiment: lockhammer-long-work, machine: xeon-e5-2630v4}
    <<: *curve
    rows:
      - name: cas_lockref
        run: {case: cas_lockref}
        lock: cas-loop
        measured: {40: 10660}
      - name: swap_mutex
        run: {case: swap_mutex}
        lock: tas
        measured: {20: 25120, 24: 53710, 40: 123600}
      - name: ticket_spinlock
        run: {case: ticket_spinlock}
        lock: ticket
        measured: {20: 21570, 24: 29600, 40: 48750}
      - name: queued_spinlock
        run: {case: queued_spinlock}
        lock: queue
        measured: {20: 21550, 24: 26160, 40: 44920}
  - name: fairness with no work
    run: {experiment: lockhammer-no-work, machine: xeon-e5-2630v4}
    <<: {along: threads, figure: running_share, unit: share, target: fairness, fitted: true}
    rows:
      - {name: incdec_refcount, run: {case: incdec_refcount}, lock: atomic-add, measured: {20: 0.941, 40: 0.816}}
      - {name: cas_lockref, run: {case: cas_lockref}, lock: cas-loop, measured: {20: 0.961, 40: 0.729}}
      - {name: swap_mutex, run: {case: swap_mutex}, lock: tas, measured: {20: 0.955, 40: 0.966}}
      - {name: ticket_spinlock, run: {case: ticket_spinlock}, lock: ticket, measured: {20: 0.987, 40: 0.994}}
      - {name: queued_spinlock, run: {case: queued_spinlock}, lock: queue, measured: {20: 0.987, 40: 0.993}}
