description: Apple M3 Pro, six efficiency and six performance cores
architecture: arm
lse: true
core_types:
  performance:
    gigahertz: 3.5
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
    gigahertz: 2.6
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
  home_lookup: 6ns
  owner_response: 9.5ns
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
    - {link: 13ns}
    - {link: 13ns}
  cores:
    - {count: 6, type: efficiency, cluster: 0}
    - {count: 6, type: performance, cluster: 1}
  core_link: 3ns
sources:
  core_types.performance: "estimated: as many cycles as on the M1"
  core_types.performance.gigahertz: "estimated: the clock that the cores sustain when all are busy"
  core_types.efficiency: "estimated: as many cycles as on the M1"
  core_types.efficiency.gigahertz: "estimated: the clock that the cores sustain when all are busy"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "estimated: a mesh that gives the published range of hand-offs"
