title: Arm's lockhammer on a 64-CPU x86
description: >-
  Arm's results of June 2018 for the host "x86-1", github.com/ARM-software/synchronization-benchmarks. It is
  unnamed, and looks like one Zen 1 EPYC. Each time is the median of 9 runs, in ns for one round of one
  thread. Fairness is the share of the run for which the mean thread was still running.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
  fairness: {says: Median error of fairness at most 10%, within: 0.1, median: true}
ordering: {says: Variants over 25% apart in order 90% of the time, apart: 0.25, at_least: 0.9}
rows:
  - name: no work
    run: {experiment: lockhammer-no-work, machine: epyc-7601}
    <<: &curve {along: threads, figure: op_latency_mean_ns, unit: ns, target: curves, fitted: [2, 4, 8, 16, 32, 64]}
    quick: [4, 16]
    rows:
      - name: incdec_refcount
        run: {case: incdec_refcount}
        lock: atomic-add
        measured: {2: 60, 4: 159.7, 8: 331.6, 16: 714.9, 32: 1592, 64: 3156}
      - name: cas_lockref
        run: {case: cas_lockref}
        lock: cas-loop
        measured: {2: 106.6, 4: 506.6, 8: 1417, 16: 3216, 32: 7446, 64: 15320}
      - name: swap_mutex
        run: {case: swap_mutex}
        lock: tas
        measured: {2: 80.03, 4: 352, 8: 984, 16: 5059, 32: 21330, 64: 92340}
      - name: ticket_spinlock
        run: {case: ticket_spinlock}
        lock: ticket
        measured: {2: 85.27, 4: 587.9, 8: 1562, 16: 8663, 32: 27310, 64: 48190}
      - name: queued_spinlock
        run: {case: queued_spinlock}
        lock: queue
        measured: {2: 99.53, 4: 527.4, 8: 1322, 16: 8006, 32: 18540, 64: 38040}
  - name: hold 200ns think 1us
    run: {experiment: lockhammer-with-work, machine: epyc-7601}
    <<: *curve
    quick: [4, 16]
    rows:
      - name: incdec_refcount
        run: {case: incdec_refcount}
        lock: atomic-add
        measured: {32: 2219, 64: 3721}
      - name: cas_lockref
        run: {case: cas_lockref}
        lock: cas-loop
        measured: {16: 2512, 32: 5920, 64: 12540}
      - name: swap_mutex
        run: {case: swap_mutex}
        lock: tas
        measured: {8: 3365, 16: 9261, 32: 28250, 64: 142400}
      - name: ticket_spinlock
        run: {case: ticket_spinlock}
        lock: ticket
        measured: {8: 3445, 16: 14480, 32: 43040, 64: 84270}
      - name: queued_spinlock
        run: {case: queued_spinlock}
        lock: queue
        measured: {8: 2839, 16: 9636, 32: 25070, 64: 49460}
  - name: hold 1us think 5us
    run: {experiment: lockhammer-long-work, machine: epyc-7601}
    <<: *curve
    rows:
      - name: cas_lockref
        run: {case: cas_lockref}
        lock: cas-loop
        measured: {64: 12490}
      - name: swap_mutex
        run: {case: swap_mutex}
        lock: tas
        measured: {8: 9822, 16: 23620, 32: 61960, 64: 139200}
      - name: ticket_spinlock
        run: {case: ticket_spinlock}
        lock: ticket
        measured: {8: 9914, 16: 25150, 32: 63840, 64: 125100}
      - name: queued_spinlock
        run: {case: queued_spinlock}
        lock: queue
        measured: {16: 21360, 32: 48380, 64: 100200}
  - name: fairness with no work
    run: {experiment: lockhammer-no-work, machine: epyc-7601}
    <<: {along: threads, figure: running_share, unit: share, target: fairness, fitted: true}
    rows:
      - {name: incdec_refcount, run: {case: incdec_refcount}, lock: atomic-add, measured: {16: 0.883, 64: 0.869}}
      - {name: cas_lockref, run: {case: cas_lockref}, lock: cas-loop, measured: {16: 0.94, 64: 0.888}}
      - {name: swap_mutex, run: {case: swap_mutex}, lock: tas, measured: {16: 0.833, 64: 0.814}}
      - {name: ticket_spinlock, run: {case: ticket_spinlock}, lock: ticket, measured: {16: 0.993, 64: 0.995}}
      - {name: queued_spinlock, run: {case: queued_spinlock}, lock: queue, measured: {16: 0.993, 64: 0.995}}
