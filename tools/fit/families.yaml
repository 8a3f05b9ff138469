# What `tools/fit/run machines` fits. docs/validation.md has the method.
#
# A parameter: key, in a machine's file, where * is every core type; range and step, values or choices; start, which a fit
#              leaves only for a reason; keeps_sum_with, a time that moves the other way; only, the families or
#              machines that have it.

samples: 48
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
  - {key: coherence.request_delay, range: [0ns, 16ns], step: 1ns, start: 6ns}
  - {key: coherence.home_lookup, range: [1ns, 10ns], step: 0.5ns, start: 4ns, keeps_sum_with: coherence.owner_response}
  - {key: coherence.read_occupancy, range: [2ns, 40ns], step: 1ns, start: 15ns}
  - {key: coherence.hold, range: [0ns, 20ns], step: 1ns, start: 5ns}
  - {key: coherence.arbitration, choices: [first-come, random], start: first-come}
