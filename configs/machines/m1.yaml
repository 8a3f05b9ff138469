description: Apple M1, four efficiency and four performance cores
architecture: arm
lse: true
core_types:
  performance:
    gigahertz: 3.2
    load: 3 cycles
    store: 1 cycle
    swap: 18 cycles
    cas: 21 cycles
    add: 18 cycles
    load_exclusive: 8 cycles
    store_exclusive: 12 cycles
    fence: 3 cycles
    isb: 28 cycles
    sb: 28 cycles
    yield: 1 cycle
    wfe_wake: 20ns
  efficiency:
    gigahertz: 2.1
    load: 3 cycles
    store: 6 cycles
    swap: 24 cycles
    cas: 24 cycles
    add: 24 cycles
    load_exclusive: 8 cycles
    store_exclusive: 16 cycles
    fence: 3 cycles
    isb: 25 cycles
    sb: 25 cycles
    yield: 1 cycle
    wfe_wake: 20ns
coherence:
  home_lookup: 8ns
  owner_response: 14ns
  home_read: 2ns
  read_occupancy: 5ns
  invalidation_gap: 0.5ns
  hold: 5ns
  exclusive_hold: 10ns
  far_occupancy: 4ns
  arbitration: first-come
  atomics_place: near
  exclusive_fetch: unique
topology:
  clusters:
    - {link: 24ns}
    - {link: 24ns}
  cores:
    - {count: 4, type: efficiency, cluster: 0}
    - {count: 4, type: performance, cluster: 1}
  core_link: 4.5ns
sources:
  core_types.performance: "estimated: typical of such a core"
  core_types.performance.gigahertz: "sourced: Jiajie Chen's microarchitecture notes"
  core_types.performance.load: "sourced: Jiajie Chen's microarchitecture notes"
  core_types.performance.store: "sourced: dougallj/applecpu"
  core_types.performance.swap: "sourced: dougallj/applecpu"
  core_types.performance.cas: "sourced: dougallj/applecpu"
  core_types.performance.fence: "sourced: dougallj/applecpu"
  core_types.performance.isb: "sourced: dougallj/applecpu"
  core_types.efficiency: "estimated: typical of such a core"
  core_types.efficiency.gigahertz: "sourced: Jiajie Chen's microarchitecture notes"
  core_types.efficiency.load: "sourced: Jiajie Chen's microarchitecture notes"
  core_types.efficiency.store: "sourced: dougallj/applecpu"
  core_types.efficiency.swap: "sourced: dougallj/applecpu"
  core_types.efficiency.cas: "sourced: dougallj/applecpu"
  core_types.efficiency.isb: "sourced: dougallj/applecpu"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "estimated: a mesh that gives the published range of hand-offs"
