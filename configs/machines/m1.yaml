description: Apple M1, four efficiency and four performance cores
family: apple
architecture: arm
lse: true
core_types:
  performance:
    gigahertz: 3.2
    load: 3 cycles
    store: 1 cycle
    swap: 18 cycles
    release: 5 cycles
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
    relaxed_store: 1 cycle
    swap: 24 cycles
    release: 2 cycles
    cas: 24 cycles
    add: 24 cycles
    load_exclusive: 8 cycles
    store_exclusive: 16 cycles
    fence: 3 cycles
    isb: 25 cycles
    sb: 25 cycles
    yield: 1 cycle
    wfe_wake: 20ns
    tenure: 1 cycles
coherence:
  home_lookup: 8ns
  owner_response: 14ns
  home_read: 31 cycles
  read_occupancy: 12 cycles
  invalidation_gap: 4.3 cycles
  hold: 16ns
  exclusive_hold: 10ns
  far_occupancy: 4ns
  arbitration: random
  atomics_place: near
  exclusive_fetch: unique
  event_stream: 1.33us
  forwards_directly: true
  tenure: 35 cycles
  tenure_share: 0.09
  request_delay: 0.19 cycles
  cluster_stay: 0ns
  protocol: mesi
topology:
  clusters: [{link: 23.6ns}, {link: 23.6ns}]
  cores:
    - {cpus: [0], type: efficiency, cluster: 0, link: 5.66ns}
    - {cpus: [1], type: efficiency, cluster: 0, link: 5.84ns}
    - {cpus: [2], type: efficiency, cluster: 0, link: 5.66ns}
    - {cpus: [3], type: efficiency, cluster: 0, link: 5.84ns}
    - {cpus: [4], type: performance, cluster: 1, link: 4.83ns}
    - {cpus: [5], type: performance, cluster: 1, link: 4ns}
    - {cpus: [6], type: performance, cluster: 1, link: 4.12ns}
    - {cpus: [7], type: performance, cluster: 1, link: 4.73ns}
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
  core_types.efficiency.relaxed_store: "estimated: a plain store, of which a core retires one a cycle"
  core_types.performance.release: "sourced: SWPAL less SWPA, in dougallj/applecpu"
  core_types.efficiency.release: "sourced: SWPAL less SWPA, in dougallj/applecpu"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "fitted: to apple-m1pro-10c.hydroo.txt cut to four and four cores (a square matrix), whose line is at home 0; median error 3.0% on held-out pairs"
  coherence.forwards_directly: "fitted: to apple-m1pro-10c.hydroo.txt cut to four and four cores (a square matrix)"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.event_stream: "sourced: JuliaLang/julia#49481"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: as fitted for the apple family"
  coherence.tenure_share: "estimated: as fitted for the apple family"
  core_types.efficiency.tenure: "estimated: as fitted for the apple family; at a bound of the search"
  coherence.request_delay: "estimated: as fitted for the apple family"
  coherence.home_read: "estimated: as fitted for the apple family"
  coherence.read_occupancy: "estimated: as fitted for the apple family"
  coherence.invalidation_gap: "estimated: as fitted for the apple family"
  coherence.cluster_stay: "estimated: as fitted for the apple family; at a bound of the search"
  coherence.protocol: "estimated: as fitted for the apple family"
  coherence.hold: "fitted: to Tom Lane's runs with 1 and 4 clients on the M1; at a bound of the search"
ranges:
  coherence.arbitration: [first-come, random]
  core_types: 0.7x..1.4x
  core_types.performance.wfe_wake: 5ns..50ns
  core_types.efficiency.wfe_wake: 5ns..50ns
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.7x..1.4x
  coherence.exclusive_hold: 5ns..20ns
  coherence.far_occupancy: 0.5x..2x
  coherence.forwards_directly: [true]
  topology: 0.95x..1.05x
  coherence.hold: 0ns..16ns
  coherence.tenure_share: 0.06..0.65
  coherence.tenure: 25 cycles..41 cycles
  core_types.efficiency.tenure: 1 cycles..35 cycles
  coherence.request_delay: 0 cycles..5.1 cycles
  coherence.home_read: 21 cycles..43 cycles
  coherence.read_occupancy: 9 cycles..25 cycles
  coherence.invalidation_gap: 3.8 cycles..4.9 cycles
  coherence.cluster_stay: 0ns..67ns
  coherence.protocol: [mesi, migratory]
