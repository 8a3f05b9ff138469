title: PREEMPT_LAZY
description: >-
  Salvatore Dipietro, on pgsql-hackers, 2026-09-15, and for one kernel in two modes on linux-xfs, 2026-04-03.
  His figures are means over 1200 s, and so are ours: cold until the freelist is empty, and then warm. The runs of
  version 15 stand for 16 too, and those of 17 for 18.
targets:
  collapse: {says: TAS under lazy at 0.25 to 0.65 of none, between: [0.25, 0.65]}
  ttas: {says: TTAS under lazy within 10% of none, between: [0.9, 1.1]}
  lazy-gain: {says: TTAS gains over 60% under lazy, between: [1.6, 1000]}
  old-gain: {says: TTAS gains under 20% on 6.1, between: [0, 1.2]}
  huge: {says: With huge pages all within 10%, between: [0.9, 1.1]}
rows:
  - run: {experiment: lazy-preemption, workload.version: 17}
    later: &warm
      run: {workload.phase: warm, warmup: 50ms, duration: 50ms}
      after_ops: counters.transactions_to_fill.per_op
      until: 1200s
    rows:
      - name: 17 TAS lazy / none
        run: {case: 7.2+fix-tas}
        over: {case: 7.2+fix-none-tas}
        measured: 0.46
        target: collapse
        fitted: true
      - name: 17 TTAS lazy / none
        run: {case: 7.2+fix-ttas}
        over: {case: 7.2+fix-none-ttas}
        measured: 1.04  # against 6.1: no run had TTAS on the new kernel under none
        target: ttas
      - run: {case: 7.2+fix-ttas}
        over: {case: 7.2+fix-tas}
        target: lazy-gain
        fitted: []  # no stage sees these, but `fault_time` and `share_before_pop` were chosen with them in view
        rows:
          - {name: 17.10 7.2+fix TTAS / TAS, measured: 2.28}
          - {name: 15.18 7.2+fix TTAS / TAS, run: {workload.version: 15}, measured: 1.88}
      - run: {case: 6.1-ttas}
        over: {case: 6.1-tas}
        target: old-gain
        fitted: []
        rows:
          - {name: 17.10 6.1 TTAS / TAS, measured: 1.10}
          - {name: 15.18 6.1 TTAS / TAS, run: {workload.version: 15}, measured: 1.07}
      - name: huge pages
        run: {workload.huge_pages: true}
        over: {case: 7.2+fix-none-tas}
        measured: 1  # reported as largely vanishing
        target: huge
        rows:
          - {name: TAS lazy / TAS none, run: {case: 7.2+fix-tas}}
          - {name: TTAS lazy / TAS none, run: {case: 7.2+fix-ttas}}
          - {name: TTAS none / TAS none, run: {case: 7.2+fix-none-ttas}}
  - run: {experiment: lazy-preemption}
    later: *warm
    unit: tps
    note: The report's table is shown beside the ratios that are graded.
    rows:
      - name: 15.18
        run: {workload.version: 15}
        rows:
          - {name: 6.1 TAS, run: {case: 6.1-tas}, measured: 75799}
          - {name: 6.1 TTAS, run: {case: 6.1-ttas}, measured: 80858, fitted: true}
          - {name: 7.2 TAS, run: {case: 7.2-tas}, measured: 41155}
          - {name: 7.2 TTAS, run: {case: 7.2-ttas}, measured: 56198}
          - {name: 7.2+fix TAS, run: {case: 7.2+fix-tas}, measured: 43636, fitted: []}
          - {name: 7.2+fix TTAS, run: {case: 7.2+fix-ttas}, measured: 82212}
      - name: 16.14
        run: {workload.version: 15}
        rows:
          - {name: 6.1 TAS, run: {case: 6.1-tas}, measured: 75667}
          - {name: 6.1 TTAS, run: {case: 6.1-ttas}, measured: 80746, fitted: []}
          - {name: 7.2 TAS, run: {case: 7.2-tas}, measured: 39952}
          - {name: 7.2 TTAS, run: {case: 7.2-ttas}, measured: 57604}
          - {name: 7.2+fix TAS, run: {case: 7.2+fix-tas}, measured: 39592, fitted: []}
          - {name: 7.2+fix TTAS, run: {case: 7.2+fix-ttas}, measured: 77747}
      - name: 17.10
        run: {workload.version: 17}
        rows:
          - {name: 6.1 TAS, run: {case: 6.1-tas}, measured: 137630}
          - {name: 6.1 TTAS, run: {case: 6.1-ttas}, measured: 150794, fitted: true}
          - {name: 7.2 TAS, run: {case: 7.2-tas}, measured: 69751}
          - {name: 7.2 TTAS, run: {case: 7.2-ttas}, measured: 81487, fitted: true}
          - {name: 7.2+fix TAS, run: {case: 7.2+fix-tas}, measured: 69003, fitted: []}
          - {name: 7.2+fix TTAS, run: {case: 7.2+fix-ttas}, measured: 157436}
      - name: 18.4
        run: {workload.version: 17}
        rows:
          - {name: 6.1 TTAS, run: {case: 6.1-ttas}, measured: 148467, fitted: []}
          - {name: 7.2 TTAS, run: {case: 7.2-ttas}, measured: 79820, fitted: []}
          - {name: 7.2+fix TTAS, run: {case: 7.2+fix-ttas}, measured: 143473}
      - name: 17 one kernel
        run: {workload.version: 17}
        rows:
          - {name: none, run: {case: 7.2-none-tas}, measured: 98566}
          - {name: lazy, run: {case: 7.2-tas}, measured: 50752}
          - {name: +fix none, run: {case: 7.2+fix-none-tas}, measured: 145701}
          - {name: +fix lazy, run: {case: 7.2+fix-tas}, measured: 66968, fitted: []}
