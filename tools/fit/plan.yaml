# What tools/fit/run fits after the machines (families.yaml), in order.
# A stage sees only the rows that its study marks `fitted`.
#
# A stage:     study, and cases (how its rows' names start); evidence, for the `sources` that it writes;
#              set, for keys of every run; evaluations, the search's budget; parameters.
# A parameter: file (below configs/, or a published experiment) and key; range and step; start, a first guess.

m1:
  study: apple-m1
  evidence: Tom Lane's runs with 1 and 4 clients on the M1
  set: {warmup: 200us, duration: 2ms, replicas: 1, lock.min_spins: 1000}  # as adapted, to keep the windows short
  evaluations: 30
  parameters:
    - {file: workloads/locked-read, key: params.call_time, range: [0.5ns, 4ns], step: 0.25ns, start: 2.5ns}
    # A longer hold would lengthen the measured 40 ns hand-off.
    - {file: machines/m1, key: coherence.hold, range: [0ns, 16ns], step: 2ns, start: 10ns}

crc-loop:
  study: tas-against-cas
  cases: crc
  evidence: Krunal Bauskar's elapsed time with CAS and 128 threads
  evaluations: 20
  parameters:
    - {file: workloads/crc-loop, key: params.block_time, range: [50us, 90us], step: 2us}

# pgbench has one parameter for each stage, and each stage has one row.
select:
  study: tas-against-ttas
  evidence: Nathan Bossart's 549,463 tps with TTAS on Graviton4
  set: &short {start: calm, warmup: 30ms, duration: 50ms, replicas: 1}
  evaluations: 8
  parameters:
    - {file: workloads/pgbench, key: params.select_time, range: [40us, 100us], step: 2us, start: 68us}

paging:
  study: lazy-preemption
  cases: 17.10 6.1 TTAS
  evidence: Salvatore Dipietro's 150,794 tps for version 17 with TTAS on Linux 6.1
  set: *short
  evaluations: 8
  parameters:
    - {file: workloads/pgbench, key: params.paging_time, range: [0us, 300us], step: 10us, start: 150us}

old-versions:
  study: lazy-preemption
  cases: 15.18 6.1 TTAS
  evidence: Salvatore Dipietro's 80,858 tps for version 15 with TTAS on Linux 6.1; why it is lower is unknown
  set: *short
  evaluations: 8
  parameters:
    - {file: workloads/pgbench, key: params.slowdown_before_17, range: [1, 3], step: 0.05, start: 2.2}

folios:
  study: lazy-preemption
  cases: 17.10 7.2 TTAS
  evidence: Salvatore Dipietro's 81,487 tps for version 17 with TTAS on Linux 7.2 without the folio fix
  set: *short
  evaluations: 8
  parameters:
    - {file: workloads/pgbench, key: params.folio_time, range: [200us, 800us], step: 20us, start: 540us}

# A fact of the published run that its report leaves out, and no part of the workload.
pool:
  study: lazy-preemption
  cases: 17 TAS lazy / none
  evidence: the ratio of lazy to none for version 17 with TAS
  evaluations: 4
  parameters:
    - {file: experiments/published/lazy-preemption, key: workload.prewarmed, range: [0.3, 0.6], step: 0.1, start: 0.5}

snapshots:
  study: tas-against-cas
  cases: update CAS threads=1024
  evidence: Krunal Bauskar's 33,170 tps for version 13 with CAS and 1,024 clients; cache misses explain less
  set: {warmup: 100ms, duration: 200ms, replicas: 1}
  evaluations: 8
  parameters:
    - {file: workloads/pgbench, key: params.scan_time, range: [10ns, 250ns], step: 20ns, start: 130ns}
