title: Three locks round a timed hold, on an Apple M5
description: >-
  The multicore trial of github.com/LES-RATS/dodos-kernel (2026), as medians of 5 runs. The M5 has four performance
  and six efficiency cores, and an M3 Pro cut to the same stands in for it. Each figure is the elapsed time for one
  operation of any thread.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
rows:
  - name: gap 0ns hold 50ns
    run: {experiment: fair-locks, machine: m3-pro, workload.gap: 0ns, workload.hold: 50ns}
    host: apple-m5
    <<: {along: threads, figure: ns_per_op, unit: ns, target: curves, graded_from: 2, fitted: true, quick: [3, 8]}
    rows:
      - name: ttas_backoff
        run: {case: ttas_backoff}
        lock: ttas
        measured: {2: 176.7, 3: 176.4, 4: 177.3, 6: 200, 8: 207.5}
      - {name: ticket, run: {case: ticket}, lock: ticket, measured: {2: 145.6, 3: 160.5, 4: 170.7, 6: 226.2, 8: 245.1}}
      - name: anderson
        run: {case: anderson}
        lock: queue
        measured: {2: 147.5, 3: 161.3, 4: 162.6, 6: 217.9, 8: 223.7}
  - name: gap 0ns hold 200ns
    run: {experiment: fair-locks, machine: m3-pro, workload.gap: 0ns, workload.hold: 200ns}
    host: apple-m5
    <<: {along: threads, figure: ns_per_op, unit: ns, target: curves, graded_from: 2, fitted: true, quick: []}
    rows:
      - name: ttas_backoff
        run: {case: ttas_backoff}
        lock: ttas
        measured: {2: 313.5, 3: 319.5, 4: 325.7, 6: 348.4, 8: 363.6}
      - {name: ticket, run: {case: ticket}, lock: ticket, measured: {2: 280.9, 3: 290.7, 4: 302.1, 6: 392.2, 8: 406.5}}
      - name: anderson
        run: {case: anderson}
        lock: queue
        measured: {2: 280.9, 3: 293.3, 4: 293.3, 6: 370.4, 8: 378.8}
  - name: gap 1000ns hold 200ns
    run: {experiment: fair-locks, machine: m3-pro, workload.gap: 1000ns, workload.hold: 200ns}
    host: apple-m5
    <<: {along: threads, figure: ns_per_op, unit: ns, target: curves, graded_from: 2, fitted: true, quick: []}
    rows:
      - {name: ttas_backoff, run: {case: ttas_backoff}, lock: ttas, measured: {6: 396.8, 8: 398.4}}
      - {name: ticket, run: {case: ticket}, lock: ticket, measured: {8: 389.1}}
      - {name: anderson, run: {case: anderson}, lock: queue, measured: {8: 358.4}}
