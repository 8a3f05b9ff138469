description: Intel Core i7-6700HQ, four Skylake cores with SMT
family: intel
architecture: x86
core_types:
  skylake:
    gigahertz: 2.6
    load: 4 cycles
    store: 1 cycle
    swap: 18 cycles
    cas: 18 cycles
    add: 18 cycles
    fence: 33 cycles
    pause: 140 cycles
coherence:
  request_delay: 23 cycles
  home_lookup: 3ns
  owner_response: 15ns
  home_read: 57 cycles
  read_occupancy: 43 cycles
  invalidation_gap: 6.2 cycles
  hold: 0ns
  sibling_handoff: 10.66ns
  arbitration: random
  forwards_directly: true
  cluster_stay: 0ns
  tenure: 0ns
  tenure_share: 0.58
  protocol: mesi
topology:
  cores:
    - {cpus: [0, 1], link: 3.28ns}
    - {cpus: [2, 3], link: 3.26ns}
    - {cpus: [4, 5], link: 3.02ns}
    - {cpus: [6, 7], link: 2.71ns}
sources:
  core_types.skylake: "estimated: typical of such a core"
  core_types.skylake.gigahertz: "sourced: travisdowns/concurrency-hierarchy-bench"
  core_types.skylake.swap: "sourced: InstLatx64"
  core_types.skylake.cas: "estimated: as XCHG"
  core_types.skylake.add: "estimated: as XCHG"
  core_types.skylake.pause: "sourced: InstLatx64"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "fitted: to skylake-i7-6700k.csv scaled to 2.6 GHz (nviennot/core-to-core-latency), whose line is at home 0; median error 3.6% on held-out pairs"
  coherence.forwards_directly: "fitted: to skylake-i7-6700k.csv scaled to 2.6 GHz (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to skylake-i7-6700k.csv scaled to 2.6 GHz (nviennot/core-to-core-latency)"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.request_delay: "fitted: to 229 points of the intel family"
  coherence.read_occupancy: "fitted: to 229 points of the intel family"
  coherence.home_read: "fitted: to 229 points of the intel family"
  coherence.invalidation_gap: "fitted: to 229 points of the intel family"
  coherence.cluster_stay: "fitted: to 117 points of the intel family; at a bound of the search"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "fitted: to 229 points of the intel family"
  coherence.protocol: "fitted: to 229 points of the intel family"
ranges:
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  core_types: 0.7x..1.4x
  coherence.sibling_handoff: 0.95x..1.05x
  coherence.forwards_directly: [true]
  topology: 0.95x..1.05x
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure_share: 0.51..0.65
  coherence.request_delay: 14 cycles..28 cycles
  coherence.home_read: 25 cycles..74 cycles
  coherence.read_occupancy: 21 cycles..50 cycles
  coherence.invalidation_gap: 0.92 cycles..7.7 cycles
  coherence.cluster_stay: 0ns..5.8ns
  coherence.protocol: [mesi]
