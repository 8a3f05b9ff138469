title: TAS against CAS, with exclusives
description: >-
  Krunal Bauskar and others, "Improving spin-lock implementation on ARM.", pgsql-hackers, November and December 2020.
  The crc loop's machine is not named, and is taken to be the same Kunpeng 920. Past 256 threads it waits for --full.
targets:
  crc: {says: CAS ahead by 1.15 to 2.2x in the crc loop, between: [1.15, 2.2]}
  growth: {says: The crc loop's time grows faster than its threads, between: [2, 1000]}
  ahead: {says: CAS over 5% ahead at 256 and 512 clients, between: [1.05, 1000]}
  level: {says: CAS within 5% of TAS at 128 clients, between: [0.95, 1.05]}
  rate: {says: Throughput within 2x from 128 to 1024 clients, factor: 2}
rows:
  - name: crc
    run: {experiment: crc-loop}
    along: threads
    slow: [512, 1024]
    rows:
      - figure: ns_per_op_per_thread
        scale: 1e-7  # 100 rounds, in seconds
        unit: s
        rows:
          - {name: TAS, run: {lock: tas}, measured: {128: 1.343, 256: 3.649, 512: 11.373, 1024: 43.538}}
          - {name: CAS, run: {lock: cas}, measured: {128: 1.001, 256: 2.532, 512: 7.668, 1024: 22.629}, fitted: [128], quick: [128]}
      - name: CAS / TAS
        run: {lock: cas}
        over: {lock: tas}
        measured: {128: 1.34, 256: 1.44, 512: 1.48, 1024: 1.92}
        target: crc
        note: >-
          TAS costs a simulated round under a microsecond, and the real one 27, which is about what it costs to move the
          block. Here either holder takes the lock straight back. If a refused store-exclusive still fetched the line, TAS's
          would not, and this row would be met; but pgbench would then be six times too slow.
      - name: time at 256 / 128
        run: {threads: 256}
        over: {threads: 128}
        figure: ns_per_op_per_thread
        target: growth
        rows:
          - {name: TAS, run: {lock: tas}, measured: 2.72}
          - {name: CAS, run: {lock: cas}, measured: 2.53}
  - name: update
    run: {experiment: pgbench-on-kunpeng, workload.script: simple-update, lock.atomic: cas}
    along: threads
    rows:
      - unit: tps
        target: rate
        rows:
          - {name: TAS, run: {lock.atomic: swap}, measured: {128: 107932, 256: 82877, 512: 55174, 1024: 32267}}
          - {name: CAS, measured: {128: 108081, 256: 101543, 512: 77886, 1024: 33170}, fitted: [1024]}
      - name: CAS / TAS
        over: {lock.atomic: swap}
        rows:
          - {measured: {128: 1.001}, target: level}
          - measured: {256: 1.23, 512: 1.41}
            target: ahead
            note: &rare >-
              CAS gains when a holder is preempted, as its waiters use up their spins and leave the CPU sooner. That
              is rarer here than it must have been. Longer holds and slower flushes do not make it common.
  - name: tpcb-like
    run: {experiment: pgbench-on-kunpeng, workload.script: tpcb-like, lock.atomic: cas}
    along: threads
    rows:
      - unit: tps
        target: rate
        rows:
          - {name: TAS, run: {lock.atomic: swap}, measured: {128: 78554, 256: 64682, 512: 46494, 1024: 27020}}
          - {name: CAS, measured: {128: 78569, 256: 73774, 512: 61105, 1024: 30597}}
      - name: CAS / TAS
        over: {lock.atomic: swap}
        rows:
          - {measured: {128: 1.000}, target: level}
          - measured: {256: 1.14, 512: 1.31}
            target: ahead
            note: *rare
  - name: sysbench update-index CAS / TAS
    measured: 1.84
    note: "Not modelled: the thread does not say which lock the zipfian keys made hot."
