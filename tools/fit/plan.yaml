# What tools/fit/run fits after the machines (families.yaml), in order.
# A stage sees only the rows that its study marks `fitted`.
#
# A stage:     study, and cases (how its rows' names start); evidence, for the `sources` that it writes;
#              set, for keys of every run; evaluations, the search's budget; parameters.
# A parameter: file (below configs/) and key; range and step, or choices; start, a first guess;
#              keeps_sum_with, a time that moves the other way; carry_to, other files or keys that take the value.

m1:
  study: apple-m1
  evidence: Tom Lane's runs with 1 and 4 clients on the M1
  set: {warmup: 200us, duration: 2ms, replicas: 1, lock.min_spins: 1000}  # as adapted, to keep the windows short
  evaluations: 100
  parameters:
    - {file: workloads/locked-read, key: params.call_time, range: [0.5ns, 4ns], step: 0.25ns, start: 2.5ns}
    # Beyond these ranges, hold and owner_response together lengthen the measured 40 ns hand-off.
    - {file: machines/m1, key: coherence.home_lookup, range: [14ns, 18ns], step: 1ns, keeps_sum_with: coherence.owner_response}
    - {file: machines/m1, key: coherence.hold, range: [0ns, 26ns], step: 2ns}

pg-stat-statements-server:
  study: removing-isb
  cases: [graviton2 track_planning, graviton3 track_planning]
  evidence: the gain from removing the ISB on Graviton2 and Graviton3
  evaluations: 5
  parameters:
    - file: workloads/pg-stat-statements
      key: params.execute_time
      range: [50us, 70us]
      step: 5us
      start: 60us
      carry_to: [{key: params.plan_time}]

pg-stat-statements-client:
  study: tas-against-ttas
  cases: graviton4 TTAS
  evidence: Nathan Bossart's 549,463 tps with TTAS on Graviton4, given the other times
  evaluations: 8
  parameters:
    - {file: workloads/pg-stat-statements, key: params.client_time, range: [10us, 50us], step: 5us, start: 30us}

crc-loop:
  study: tas-against-cas
  cases: crc
  evidence: Krunal Bauskar's elapsed time with CAS and 128 threads
  evaluations: 20
  parameters:
    - {file: workloads/crc-loop, key: params.block_time, range: [50us, 90us], step: 2us}

pg-simple-update-load:
  study: lazy-preemption
  cases: cold 17.10 6.1
  evidence: version 17's throughput with TTAS on Linux 6.1
  set: &short {warmup: 50ms, duration: 100ms, replicas: 1}
  evaluations: 12
  parameters:
    - {file: workloads/pg-simple-update, key: params.cpu_time, range: [500us, 700us], step: 20us}

pg-simple-update-collapse:
  study: lazy-preemption
  cases: 17 TAS lazy
  evidence: version 17's ratio of lazy to none with TAS; the whole UPDATE took 0.3 in PostgreSQL 15
  set: {replicas: 4}  # the collapse comes in episodes, so one run says little
  evaluations: 6
  parameters:
    - {file: workloads/pg-simple-update, key: params.share_before_pop, range: [0.1, 0.35], step: 0.05, start: 0.3}

pg-simple-update-version:
  study: lazy-preemption
  cases: cold 15.18 6.1
  evidence: version 15's throughput with TTAS on Linux 6.1; why it is lower is unknown
  set: *short
  evaluations: 12
  parameters:
    - {file: workloads/pg-simple-update, key: params.slowdown_before_17, range: [1, 3], step: 0.1}

pg-simple-update-folio:
  study: lazy-preemption
  cases: [cold 17 one kernel none, cold 17.10 7.2 TTAS, cold 18.4 7.2 TTAS]
  evidence: the throughput of 17 and 18 without the folio fix or the collapse
  set: *short
  evaluations: 12
  parameters:
    - {file: workloads/pg-simple-update, key: params.folio_time, range: [5us, 20us], step: 1us}
