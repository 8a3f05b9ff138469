title: Linux's queued spinlock round a look-up in the file table
description: >-
  Kumar Kartikeya Dwivedi and Alexei Starovoitov, in the cover letter of "Resilient Queued Spin Lock" (bpf list,
  2025): will-it-scale's lock1_threads, as means of 25 runs. The hosts have two Altra Max and two Xeon 8468, and the
  rows stop at the size of the machines that stand in for them. Each figure is the elapsed time for one pair of fcntl
  calls by any thread.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
rows:
  - name: altra
    run: {experiment: file-table-lock, machine: ampere-altra}
    host: altra-max
    <<: {along: threads, figure: ns_per_op, unit: ns, target: curves, graded_from: 8, fitted: true, quick: [16]}
    rows:
      - name: qspinlock
        run: {case: arm}
        lock: queue
        measured: {4: 213.7, 8: 213.3, 16: 209.9, 32: 236.5, 48: 240.1, 64: 240, 80: 248.7}
  - name: sapphire
    run: {experiment: file-table-lock, machine: xeon-w9-3475x}
    host: xeon-8468
    <<: {along: threads, figure: ns_per_op, unit: ns, target: curves, graded_from: 8, fitted: true, quick: [16]}
    rows:
      - name: qspinlock
        run: {case: x86}
        lock: queue
        measured: {4: 135.3, 8: 154.4, 16: 154.5, 24: 179.5, 32: 207.2}
