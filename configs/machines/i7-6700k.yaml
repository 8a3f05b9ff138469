description: Intel Core i7-6700K, four Skylake cores with SMT
architecture: x86
core_types:
  skylake:
    gigahertz: 4
    load: 4 cycles
    store: 1 cycle
    swap: 18 cycles
    cas: 18 cycles
    add: 18 cycles
    fence: 33 cycles
    pause: 140 cycles
coherence:
  request_delay: 10ns
  home_lookup: 3ns
  owner_response: 12.94ns
  home_read: 28ns
  read_occupancy: 12ns
  invalidation_gap: 3ns
  hold: 0ns
  sibling_handoff: 6.93ns
  arbitration: random
  forwards_directly: true
  tenure: 6ns
  cluster_stay: 50ns
topology:
  cores:
    - {cpus: [0, 1], link: 1.07ns}
    - {cpus: [2, 3], link: 1.06ns}
    - {cpus: [4, 5], link: 0.91ns}
    - {cpus: [6, 7], link: 0.7ns}
sources:
  core_types.skylake: "estimated: as on skylake"
  core_types.skylake.gigahertz: "estimated: the base clock"
  coherence: "estimated: as on skylake"
  coherence.home_lookup: "fitted: to 198 points of the intel family"
  coherence.owner_response: "fitted: the rest of its sum with coherence.home_lookup"
  topology: "fitted: to skylake-i7-6700k.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 3.6% on held-out pairs"
  coherence.forwards_directly: "fitted: to skylake-i7-6700k.csv (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to skylake-i7-6700k.csv (nviennot/core-to-core-latency)"
  coherence.tenure: "fitted: to 198 points of the intel family"
  coherence.request_delay: "fitted: to 198 points of the intel family"
  coherence.home_read: "fitted: to 198 points of the intel family"
  coherence.read_occupancy: "fitted: to 198 points of the intel family"
  coherence.invalidation_gap: "fitted: to 198 points of the intel family"
  coherence.cluster_stay: "fitted: to 198 points of the intel family"
  coherence.arbitration: "fitted: to 198 points of the intel family"
ranges:
  topology: 0.95x..1.05x
  coherence.sibling_handoff: 0.95x..1.05x
  coherence.forwards_directly: [true]
  core_types.skylake.gigahertz: 0.85x..1.15x
  core_types: 0.7x..1.4x
  coherence.tenure: 3ns..8ns
  coherence.request_delay: 8ns..14ns
  coherence.home_lookup: 1ns..5ns
  coherence.owner_response: 0.9x..1.1x
  coherence.home_read: 0ns..35ns
  coherence.read_occupancy: 8ns..22ns
  coherence.invalidation_gap: 1ns..4ns
  coherence.cluster_stay: 0ns..200ns
  coherence.arbitration: [random]
