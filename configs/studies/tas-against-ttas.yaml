title: TAS against TTAS
description: >-
  Nathan Bossart, "use a non-locking initial test in TAS_SPIN on AArch64", pgsql-hackers, 2024-10-22 and 2025-01-08.
  The M3's client count is not given, so it has the same 256.
targets:
  graviton4: {says: TAS and TTAS within 30% on Graviton4, within: 0.3}
  m3: {says: TAS and TTAS under 5% apart on the M3, within: 0.05}
rows:
  - name: graviton4
    run: {experiment: tas-against-ttas, machine: graviton4}
    unit: tps
    target: graviton4
    rows:
      - {name: TAS, run: {case: tas}, measured: 74135}
      - {name: TTAS, run: {case: ttas}, measured: 549463, fitted: true}
  - name: m3-pro TTAS / TAS
    run: {experiment: tas-against-ttas, machine: m3-pro, case: ttas}
    over: {case: tas}
    measured: 1  # reported as no effect
    target: m3
    quick: true
