title: Apple M1
description: >-
  Tom Lane, "Improving spin-lock implementation on ARM.", pgsql-hackers, 2020. Two builds with the same lock gave
  different figures: `measured` is their mean. Only the second ran 8 clients.
targets:
  cells: {says: Each cell within 30% of the two builds' range, within: 0.3}
rows:
  - run: {experiment: apple-m1}
    along: threads
    scale: 2e-5  # 50,000 operations to a transaction
    unit: tps
    target: cells
    note: >-
      With 8 clients the two forms come out alike, where the one build that ran them had CAS 70% ahead.
    fitted: [1, 4]
    quick: [2]
    rows:
      - {name: TAS, run: {lock.atomic: swap}, measured: {1: [2127, 2612], 2: [1816, 892], 4: [714, 610], 8: 108}}
      - {name: CAS, run: {lock.atomic: cas}, measured: {1: [2174, 2722], 2: [859, 950], 4: [519, 468], 8: 185}}
