title: PREEMPT_LAZY
description: >-
  Salvatore Dipietro, on pgsql-hackers, 2026-09-15, and for one kernel in two modes on linux-xfs, 2026-04-03.
  His figures are means over 1200 s. The graded ratios are simulated in the cold phase, while the freelist lasts.
targets:
  collapse: {says: TAS under lazy at 0.25 to 0.65 of none, between: [0.25, 0.65]}
  ttas: {says: TTAS under lazy within 10% of none, between: [0.9, 1.1]}
  lazy-gain: {says: TTAS gains over 60% under lazy, between: [1.6, 1000]}
  old-gain: {says: TTAS gains under 20% on 6.1, between: [0, 1.2]}
  huge: {says: With huge pages all within 10%, between: [0.9, 1.1]}
rows:
  - run: {experiment: lazy-preemption, workload.version: 17, case: 7.2+fix, lock.test_first: false}
    rows:
      - {name: 17 TAS lazy / none, over: {case: 7.2+fix-none}, measured: 0.46, target: collapse, fitted: true}
      - name: 17 TTAS lazy / none
        run: {lock.test_first: true}
        over: {case: 7.2+fix-none}
        measured: 1.04  # against 6.1: no run had TTAS on the new kernel under none
        target: ttas
        fitted: true  # both rates helped to set the load
      - run: {lock.test_first: true}
        over: {lock.test_first: false}
        rows:
          - {name: 17.10 7.2+fix TTAS / TAS, measured: 2.28, target: lazy-gain, fitted: true}
          - {name: 15.18 7.2+fix TTAS / TAS, run: {workload.version: 15}, measured: 1.88, target: lazy-gain, fitted: true}
          - {name: 17.10 6.1 TTAS / TAS, run: {case: 6.1}, measured: 1.10, target: old-gain}
          - {name: 15.18 6.1 TTAS / TAS, run: {case: 6.1, workload.version: 15}, measured: 1.07, target: old-gain}
      - name: huge pages
        run: {workload.huge_pages: true}
        over: {case: 7.2+fix-none, lock.test_first: false}
        measured: 1  # reported as largely vanishing
        target: huge
        rows:
          - {name: TAS lazy / TAS none, fitted: true}
          - {name: TTAS lazy / TAS none, run: {lock.test_first: true}}
          - {name: TTAS none / TAS none, run: {lock.test_first: true, case: 7.2+fix-none}}
  - name: cold
    run: {experiment: lazy-preemption}
    unit: tps
    note: The cold phase alone, beside the published mean over 1200 s.
    rows: &cells
      - name: 15.18
        run: {workload.version: 15}
        rows:
          - {name: 6.1 TAS, run: {case: 6.1, lock.test_first: false}, measured: 75799}
          - {name: 6.1 TTAS, run: {case: 6.1, lock.test_first: true}, measured: 80858, fitted: true}
          - {name: 7.2 TAS, run: {case: 7.2, lock.test_first: false}, measured: 41155}
          - {name: 7.2 TTAS, run: {case: 7.2, lock.test_first: true}, measured: 56198}
          - {name: 7.2+fix TAS, run: {case: 7.2+fix, lock.test_first: false}, measured: 43636, fitted: true}
          - {name: 7.2+fix TTAS, run: {case: 7.2+fix, lock.test_first: true}, measured: 82212}
      - name: 16.14
        run: {workload.version: 15}
        rows:
          - {name: 6.1 TAS, run: {case: 6.1, lock.test_first: false}, measured: 75667}
          - {name: 6.1 TTAS, run: {case: 6.1, lock.test_first: true}, measured: 80746, fitted: true}
          - {name: 7.2 TAS, run: {case: 7.2, lock.test_first: false}, measured: 39952}
          - {name: 7.2 TTAS, run: {case: 7.2, lock.test_first: true}, measured: 57604}
          - {name: 7.2+fix TAS, run: {case: 7.2+fix, lock.test_first: false}, measured: 39592, fitted: true}
          - {name: 7.2+fix TTAS, run: {case: 7.2+fix, lock.test_first: true}, measured: 77747}
      - name: 17.10
        run: {workload.version: 17}
        rows:
          - {name: 6.1 TAS, run: {case: 6.1, lock.test_first: false}, measured: 137630}
          - {name: 6.1 TTAS, run: {case: 6.1, lock.test_first: true}, measured: 150794, fitted: true}
          - {name: 7.2 TAS, run: {case: 7.2, lock.test_first: false}, measured: 69751}
          - {name: 7.2 TTAS, run: {case: 7.2, lock.test_first: true}, measured: 81487, fitted: true}
          - {name: 7.2+fix TAS, run: {case: 7.2+fix, lock.test_first: false}, measured: 69003, fitted: true}
          - {name: 7.2+fix TTAS, run: {case: 7.2+fix, lock.test_first: true}, measured: 157436, fitted: true}
      - name: 18.4
        run: {workload.version: 17}
        rows:
          - {name: 6.1 TTAS, run: {case: 6.1, lock.test_first: true}, measured: 148467, fitted: true}
          - {name: 7.2 TTAS, run: {case: 7.2, lock.test_first: true}, measured: 79820, fitted: true}
          - {name: 7.2+fix TTAS, run: {case: 7.2+fix, lock.test_first: true}, measured: 143473, fitted: true}
      - name: 17 one kernel
        run: {workload.version: 17, lock.test_first: false}
        rows:
          - {name: none, run: {case: 7.2-none}, measured: 98566, fitted: true}
          - {name: lazy, run: {case: 7.2}, measured: 50752}
          - {name: +fix none, run: {case: 7.2+fix-none}, measured: 145701, fitted: true}
          - {name: +fix lazy, run: {case: 7.2+fix}, measured: 66968, fitted: true}
  - name: blend
    run: {experiment: lazy-preemption}
    later:
      run: {workload.phase: warm, warmup: 100ms, duration: 200ms, replicas: 1}
      after_ops: 18_300_000  # 12.45 million buffers on the freelist, at 0.68 for each transaction
      until: 1200s
    unit: tps
    note: Cold until the freelist is empty, and then warm until 1200 s.
    rows: *cells
