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
  request_delay: 14ns
  home_lookup: 1ns
  owner_response: 14.94ns
  home_read: 4ns
  read_occupancy: 15ns
  invalidation_gap: 1ns
  hold: 0ns
  sibling_handoff: 6.93ns
  arbitration: random
  forwards_directly: true
  tenure: 5ns
  cluster_stay: 400ns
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
  coherence.home_lookup: "estimated: shortened to fit inside the fastest hand-off"
  coherence.owner_response: "estimated: shortened to fit inside the fastest hand-off"
  topology: "fitted: to skylake-i7-6700k.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 3.6% on held-out pairs"
  coherence.forwards_directly: "fitted: to skylake-i7-6700k.csv (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to skylake-i7-6700k.csv (nviennot/core-to-core-latency)"
ranges:
  topology: 0.95x..1.05x
  coherence.sibling_handoff: 0.95x..1.05x
  coherence.forwards_directly: [true]
