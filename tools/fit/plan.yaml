# What tools/fit/run fits, in order. A stage sees only the rows that its study marks `fitted`.
#
# A stage:     study, and cases (the start of its rows' names); evidence, for the `sources` that it writes;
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
