description: Intel Core i7-6700HQ, four Skylake cores with SMT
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
  home_lookup: 7ns
  owner_response: 11ns
  home_read: 2ns
  read_occupancy: 10ns
  invalidation_gap: 0.5ns
  hold: 5ns
  sibling_handoff: 10.7ns
  arbitration: first-come
topology:
  shape: ring
  stops: 4
  hop: 0.75ns
  cores_per_socket: 4
  smt: 2
  core_link: 2.5ns
sources:
  core_types.skylake: "estimated: typical of such a core"
  core_types.skylake.gigahertz: "sourced: travisdowns/concurrency-hierarchy-bench"
  core_types.skylake.swap: "sourced: InstLatx64"
  core_types.skylake.cas: "estimated: as XCHG"
  core_types.skylake.add: "estimated: as XCHG"
  core_types.skylake.pause: "sourced: InstLatx64"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "estimated: a mesh that gives the published range of hand-offs"
