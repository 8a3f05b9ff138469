# What `tools/fit/run machines` fits. docs/validation.md has the method.
#
# A parameter: key, in a machine's file, where * is every core type; range and step, values or choices; start, which a fit
#              leaves only for a reason; keeps_sum_with, a time that moves the other way; only, the families or
#              machines that have it.

samples: 192
shorter:
  counter: {warmup: 10us, duration: 60us, replicas: 2}
  lockhammer: &lockhammer {iterations: 30, replicas: 1}
  lockhammer-zen: *lockhammer
  lockhammer-two-sockets: *lockhammer
  desktop-spinlocks: {iterations: 1000, replicas: 1}
  glibc-backoff: {iterations: 100, replicas: 1}
  cas-bench: {warmup: 20us, duration: 200us, replicas: 2}

families:
  neoverse: [graviton2, graviton3, graviton4, graviton4-2s, ampere-altra]
  cortex-a72: [graviton1, lx2160a]
  intel: [skylake, i7-6700k, x86-48, xeon-e5-2630v4, xeon-8275cl, xeon-8375c]
  zen: [epyc-7601, epyc-7r13, epyc-9654]

parameters:
  - {key: coherence.tenure, values: [1ns, 2ns, 3ns, 4ns, 6ns, 8ns, 10ns, 12ns, 15ns, 18ns, 22ns, 26ns, 32ns], start: 12ns}
  - {key: coherence.request_delay, range: [0ns, 20ns], step: 2ns, start: 10ns, only: [cortex-a72, intel]}
  # In these families a longer delay would lengthen the measured hand-off between neighbours.
  - {key: coherence.request_delay, range: [0ns, 6ns], step: 1ns, start: 3ns, only: [neoverse, zen]}
  - {key: coherence.home_lookup, range: [1ns, 15ns], step: 1ns, start: 4ns, keeps_sum_with: coherence.owner_response}
  - {key: coherence.home_read, values: [0ns, 2ns, 4ns, 7ns, 10ns, 14ns, 18ns, 23ns, 28ns, 35ns], start: 10ns}
  - {key: coherence.read_occupancy, values: [4ns, 6ns, 8ns, 10ns, 12ns, 15ns, 18ns, 22ns, 28ns, 35ns, 45ns, 60ns], start: 15ns,
     only: [cortex-a72, intel, zen]}
  # The curves stop at 16 cores. Beyond this, TTAS would lose clearly to TAS on 96, which nobody has reported.
  - {key: coherence.read_occupancy, range: [4ns, 12ns], step: 2ns, start: 8ns, only: [neoverse]}
  # A few cycles of the fabric. A longer gap fits no better than a slow home_read, and is absurd with 96 sharers.
  - {key: coherence.invalidation_gap, values: [0ns, 0.25ns, 0.5ns, 1ns, 1.5ns, 2ns, 3ns, 4ns], start: 1ns}
  - {key: coherence.cluster_stay, values: [0ns, 50ns, 100ns, 200ns, 300ns, 450ns, 700ns, 1000ns], start: 200ns,
     only: [cortex-a72, intel, zen]}
  - {key: coherence.arbitration, choices: [first-come, random], start: random}
