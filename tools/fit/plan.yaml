# What tools/fit/run fits, in order. A stage sees only the rows that its study marks `fitted`.
#
# A stage:     study, and cases (how its rows' names start); evidence, for the `sources` that it writes;
#              set, for keys of every run; evaluations, the search's budget; parameters.
# A parameter: file (below configs/) and key; range and step, or choices; start, a first guess;
#              keeps_sum_with, a time that moves the other way; carry_to, other files or keys that take the value.

graviton2:
  study: counter
  cases: graviton2
  evidence: Travis Downs's atomic_add, cas_add and pure_spin on Graviton2
  set: {warmup: 20us, duration: 60us}
  evaluations: 200
  parameters:
    - <<: &graviton2
        file: machines/graviton2
        carry_to: [{file: machines/graviton3}, {file: machines/graviton4}, {file: machines/graviton4-2s}]
      key: coherence.home_lookup
      range: [1ns, 8ns]
      step: 0.5ns
      start: 3ns
      keeps_sum_with: coherence.owner_response  # the latency matrix fixes the sum
    - {<<: *graviton2, key: coherence.request_delay, range: [0ns, 8ns], step: 1ns, start: 6ns}
    - {<<: *graviton2, key: coherence.read_occupancy, range: [5ns, 30ns], step: 1ns, start: 22ns}
    - file: machines/graviton2
      key: coherence.arbitration
      choices: [first-come, random]
      start: first-come
      carry_to: [{file: machines/graviton3}]  # graviton4's file says why it differs
    - {file: machines/graviton2, key: core_types.neoverse-n1.store, range: [0.4ns, 4ns], step: 0.2ns, start: 2.6ns}

graviton1:
  study: counter
  cases: graviton1
  evidence: Travis Downs's atomic_add and pure_spin on Graviton1
  set: {warmup: 20us, duration: 60us}
  evaluations: 300
  parameters:
    - {file: &graviton1 machines/graviton1, key: coherence.home_lookup, range: [1ns, 15ns], step: 1ns}
    - {file: *graviton1, key: coherence.owner_response, range: [5ns, 30ns], step: 1ns}
    - {file: *graviton1, key: coherence.read_occupancy, range: [5ns, 40ns], step: 1ns}
    - {file: *graviton1, key: coherence.arbitration, choices: [first-come, random]}
    - {file: *graviton1, key: coherence.exclusive_fetch, choices: [unique, shared], start: shared}
    - {file: *graviton1, key: topology.cluster_link, range: [5ns, 40ns], step: 1ns}
    - {file: *graviton1, key: core_types.cortex-a72.store, range: [1ns, 12ns], step: 1ns, start: 10ns}

skylake:
  study: counter
  cases: skylake
  evidence: Travis Downs's atomic_add, cas_add and pure_spin on Skylake
  set: {warmup: 20us, duration: 60us}
  evaluations: 200
  parameters:
    - file: &skylake machines/skylake
      key: coherence.home_lookup
      range: [0.5ns, 8ns]
      step: 0.5ns
      start: 0.5ns
      keeps_sum_with: coherence.owner_response
    - {file: *skylake, key: coherence.request_delay, range: [0ns, 10ns], step: 1ns}
    - {file: *skylake, key: coherence.read_occupancy, range: [2ns, 30ns], step: 1ns}
    - {file: *skylake, key: coherence.arbitration, choices: [first-come, random]}

x86-48:
  study: lockhammer
  evidence: lockhammer's incdec_refcount and cas_lockref
  set: {iterations: 60, replicas: 2}
  evaluations: 200
  parameters:
    # These rows fix how long the home is busy, but hardly how long a miss takes. The ranges keep a miss near
    # the 40 to 55 ns of the Xeon whose matrix we have; left free, the fit chooses under 30 ns.
    - {file: &x86-48 machines/x86-48, key: coherence.home_lookup, range: [1ns, 5ns], step: 0.5ns, start: 2ns}
    - {file: *x86-48, key: coherence.owner_response, range: [16ns, 24ns], step: 1ns, start: 18ns}
    - {file: *x86-48, key: coherence.request_delay, range: [16ns, 24ns], step: 2ns, start: 16ns}
    - <<: &xeons {file: *x86-48, carry_to: [{file: machines/xeon-8375c}]}
      key: coherence.read_occupancy
      range: [10ns, 30ns]
      step: 1ns
      start: 24ns
    - {<<: *xeons, key: coherence.arbitration, choices: [first-come, random]}

m1:
  study: F
  evidence: Tom Lane's runs with 1 and 4 clients on the M1
  set: {warmup: 200us, duration: 2ms, replicas: 1, lock.min_spins: 1000}  # as adapted, to keep the windows short
  evaluations: 100
  parameters:
    - {file: workloads/locked-read, key: params.call_time, range: [0.5ns, 4ns], step: 0.25ns, start: 1ns}
    # Beyond these ranges, hold and owner_response together lengthen the measured 40 ns hand-off.
    - {file: machines/m1, key: coherence.home_lookup, range: [14ns, 18ns], step: 1ns, keeps_sum_with: coherence.owner_response}
    - {file: machines/m1, key: coherence.hold, range: [0ns, 26ns], step: 2ns}

pg-stat-statements:
  study: A
  cases: graviton4 TTAS
  evidence: Nathan Bossart's throughput with TTAS on Graviton4; it also stands for pgbench's own CPU time
  evaluations: 8
  parameters:
    - file: workloads/pg-stat-statements
      key: params.execute_time
      range: [50us, 100us]
      step: 5us
      start: 80us
      carry_to: [{key: params.plan_time}]

crc-loop:
  study: D
  cases: crc
  evidence: Krunal Bauskar's elapsed time with CAS and 128 threads
  evaluations: 20
  parameters:
    - {file: workloads/crc-loop, key: params.block_time, range: [30us, 80us], step: 2us}

pg-commit:
  study: D
  cases: update
  evidence: Krunal Bauskar's throughput for update with 128 clients, and its ratios of CAS to TAS up to 512
  evaluations: 24
  parameters:
    - {file: workloads/pg-commit, key: params.statement_time, range: [30us, 100us], step: 5us, start: 55us}
    - {file: workloads/pg-commit, key: params.flush_time, range: [100us, 600us], step: 50us, start: 350us}

pg-simple-update-load:
  study: C
  cases: cold 17.10 6.1
  evidence: version 17's throughput with TTAS on Linux 6.1
  set: &short {warmup: 50ms, duration: 100ms, replicas: 1}
  evaluations: 12
  parameters:
    - {file: workloads/pg-simple-update, key: params.round_trip, range: [0.5ms, 2ms], step: 0.05ms}

pg-simple-update-collapse:
  study: C
  cases: [17 TAS lazy, huge pages]
  evidence: version 17's ratio of lazy to none with TAS, and the report that huge pages remove the collapse
  set: {replicas: 4}  # the collapse comes in episodes, so one run says little
  evaluations: 16
  parameters:
    - {file: workloads/pg-simple-update, key: params.cpu_time, range: [400us, 560us], step: 20us, start: 480us}
    - {file: workloads/pg-simple-update, key: params.share_before_pop, range: [0.05, 0.25], step: 0.05, start: 0.1}

pg-simple-update-version:
  study: C
  cases: cold 15.18 6.1
  evidence: version 15's throughput with TTAS on Linux 6.1; why it is lower is unknown
  set: *short
  evaluations: 12
  parameters:
    - {file: workloads/pg-simple-update, key: params.slowdown_before_17, range: [1, 3], step: 0.2}

pg-simple-update-folio:
  study: C
  cases: [cold 17 one kernel none, cold 17.10 7.2 TTAS, cold 18.4 7.2 TTAS]
  evidence: the throughput of 17 and 18 without the folio fix or the collapse
  set: *short
  evaluations: 12
  parameters:
    - {file: workloads/pg-simple-update, key: params.folio_time, range: [5us, 20us], step: 1us}
