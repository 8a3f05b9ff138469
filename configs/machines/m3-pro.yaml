description: Apple M3 Pro, six efficiency and six performance cores
family: apple
architecture: arm
lse: true
core_types:
  performance:
    gigahertz: 3.5
    load: 3 cycles
    store: 1 cycle
    swap: 18 cycles
    release: 5 cycles
    cas: 21 cycles
    add: 13 cycles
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
    relaxed_store: 1 cycle
    swap: 24 cycles
    release: 2 cycles
    cas: 24 cycles
    add: 9 cycles
    load_exclusive: 8 cycles
    store_exclusive: 16 cycles
    fence: 3 cycles
    isb: 25 cycles
    sb: 25 cycles
    yield: 1 cycle
    wfe_wake: 20ns
    tenure: 1 cycles
coherence:
  home_lookup: 4.71ns
  owner_response: 9.23ns
  home_read: 31 cycles
  read_occupancy: 12 cycles
  invalidation_gap: 4.3 cycles
  hold: 0ns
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
  clusters: [{link: 13.19ns}, {link: 13.19ns}]
  cores:
    - {cpus: [0], type: efficiency, cluster: 0, link: 2.34ns}
    - {cpus: [1], type: efficiency, cluster: 0, link: 2.63ns}
    - {cpus: [2], type: efficiency, cluster: 0, link: 0.78ns}
    - {cpus: [3], type: efficiency, cluster: 0, link: 0.62ns}
    - {cpus: [4], type: efficiency, cluster: 0, link: 3.37ns}
    - {cpus: [5], type: efficiency, cluster: 0, link: 3.84ns}
    - {cpus: [6], type: performance, cluster: 1, link: 5.83ns}
    - {cpus: [7], type: performance, cluster: 1, link: 5.56ns}
    - {cpus: [8], type: performance, cluster: 1, link: 5.2ns}
    - {cpus: [9], type: performance, cluster: 1, link: 5.49ns}
    - {cpus: [10], type: performance, cluster: 1, link: 5.74ns}
    - {cpus: [11], type: performance, cluster: 1, link: 6ns}
sources:
  core_types.performance: "estimated: as many cycles as on the M1"
  core_types.performance.gigahertz: "estimated: the clock that the cores sustain when all are busy"
  core_types.efficiency: "estimated: as many cycles as on the M1"
  core_types.efficiency.gigahertz: "estimated: the clock that the cores sustain when all are busy"
  core_types.efficiency.relaxed_store: "estimated: a plain store, of which a core retires one a cycle"
  core_types.performance.release: "estimated: as on the M1"
  core_types.efficiency.release: "estimated: as on the M1"
  core_types.performance.add: "fitted: to one thread of Sakshay Mahna's relaxed adds"
  core_types.efficiency.add: "fitted: to one thread of Sakshay Mahna's relaxed adds"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "fitted: to apple-m3pro-12c.hydroo.txt (hydroo/macos-core-to-core-latency), whose line is at home 0; median error 3.4% on held-out pairs"
  coherence.home_lookup: "estimated: shortened to fit inside the fastest hand-off"
  coherence.owner_response: "estimated: shortened to fit inside the fastest hand-off"
  coherence.forwards_directly: "fitted: to apple-m3pro-12c.hydroo.txt (hydroo/macos-core-to-core-latency)"
  coherence.event_stream: "estimated: as on the M1"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "fitted: to 48 points of the apple family"
  coherence.tenure_share: "fitted: to 48 points of the apple family"
  core_types.efficiency.tenure: "fitted: to 48 points of the apple family; at a bound of the search"
  coherence.request_delay: "fitted: to 48 points of the apple family"
  coherence.home_read: "fitted: to 48 points of the apple family"
  coherence.read_occupancy: "fitted: to 48 points of the apple family"
  coherence.invalidation_gap: "fitted: to 48 points of the apple family"
  coherence.cluster_stay: "fitted: to 48 points of the apple family; at a bound of the search"
  coherence.protocol: "fitted: to 48 points of the apple family"
ranges:
  coherence.arbitration: [first-come, random]
  core_types.performance.gigahertz: 0.85x..1.15x
  core_types: 0.7x..1.4x
  core_types.performance.wfe_wake: 5ns..50ns
  core_types.efficiency.gigahertz: 0.85x..1.15x
  core_types.efficiency.wfe_wake: 5ns..50ns
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.7x..1.4x
  coherence.exclusive_hold: 5ns..20ns
  coherence.far_occupancy: 0.5x..2x
  coherence.event_stream: 1us..100us
  coherence.forwards_directly: [true]
  topology: 0.95x..1.05x
  coherence.tenure_share: 0.06..0.65
  coherence.tenure: 25 cycles..41 cycles
  core_types.efficiency.tenure: 1 cycles..35 cycles
  coherence.request_delay: 0 cycles..5.1 cycles
  coherence.home_read: 21 cycles..43 cycles
  coherence.read_occupancy: 9 cycles..25 cycles
  coherence.invalidation_gap: 3.8 cycles..4.9 cycles
  coherence.cluster_stay: 0ns..67ns
  coherence.protocol: [mesi, migratory]
