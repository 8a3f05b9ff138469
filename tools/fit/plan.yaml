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
  set: {duration: 200us}
  evaluations: 300
  parameters:
    - <<: &graviton2 {file: machines/graviton2, carry_to: [{file: machines/graviton3}, {file: machines/graviton4}]}
      key: coherence.home_lookup
      range: [2ns, 16ns]
      step: 0.5ns
      keeps_sum_with: coherence.owner_response  # the latency matrix fixes the sum
    - {<<: *graviton2, key: coherence.hold, range: [0ns, 30ns], step: 0.5ns}
    - {<<: *graviton2, key: coherence.read_occupancy, range: [0ns, 30ns], step: 0.5ns}
    - {<<: *graviton2, key: coherence.arbitration, choices: [first-come, random]}

graviton1:
  study: counter
  cases: graviton1
  evidence: Travis Downs's atomic_add and pure_spin on Graviton1
  set: {duration: 200us}
  evaluations: 300
  parameters:
    - {file: machines/graviton1, key: coherence.hold, range: [0ns, 60ns], step: 1ns}
    - {file: machines/graviton1, key: coherence.exclusive_hold, range: [5ns, 80ns], step: 1ns}
    - {file: machines/graviton1, key: coherence.read_occupancy, range: [0ns, 30ns], step: 1ns}
    - {file: machines/graviton1, key: coherence.arbitration, choices: [first-come, random]}

skylake:
  study: counter
  cases: skylake
  evidence: Travis Downs's atomic_add, cas_add and pure_spin on Skylake
  set: {duration: 200us}
  evaluations: 300
  parameters:
    - {file: machines/skylake, key: coherence.home_lookup, range: [2ns, 16ns], step: 0.5ns, keeps_sum_with: coherence.owner_response}
    - {file: machines/skylake, key: coherence.hold, range: [0ns, 20ns], step: 0.5ns}
    - {file: machines/skylake, key: coherence.read_occupancy, range: [0ns, 30ns], step: 0.5ns}
    - {file: machines/skylake, key: coherence.arbitration, choices: [first-come, random]}

x86-48:
  study: lockhammer
  evidence: lockhammer's incdec_refcount and cas_lockref
  set: {iterations: 60, replicas: 2}
  evaluations: 150
  parameters:
    - {file: machines/x86-48, key: coherence.home_lookup, range: [2ns, 20ns], step: 1ns}
    - {file: machines/x86-48, key: coherence.owner_response, range: [2ns, 20ns], step: 1ns}
    - {file: machines/x86-48, key: coherence.hold, range: [0ns, 30ns], step: 1ns}
    - {file: machines/x86-48, key: coherence.read_occupancy, range: [0ns, 30ns], step: 1ns}
    - {file: machines/x86-48, key: coherence.arbitration, choices: [first-come, random]}
