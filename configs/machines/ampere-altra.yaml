description: Ampere Altra, 80 Neoverse N1 cores on a mesh
family: neoverse
architecture: arm
lse: true
core_types:
  neoverse-n1:
    gigahertz: 3
    load: 4 cycles
    store: 2.8ns
    relaxed_store: 1 cycle
    swap: 13 cycles
    cas: 14 cycles
    add: 13 cycles
    load_exclusive: 8 cycles
    store_exclusive: 14 cycles
    fence: 8 cycles
    isb: 13.2ns
    yield: 1 cycle
    wfe_wake: 20ns
coherence:
  request_delay: 9.2 cycles
  home_lookup: 10ns
  owner_response: 8ns
  home_read: 102 cycles
  read_occupancy: 37 cycles
  invalidation_gap: 5.5 cycles
  hold: 0ns
  exclusive_hold: 10ns
  far_occupancy: 4ns
  arbitration: random
  atomics_place: near
  exclusive_fetch: shared
  forwards_directly: true
  tenure: 0ns
  tenure_share: 0.73
  cluster_stay: 15ns
  protocol: mesi
topology: {columns: 8, rows: 10, hop: 1.06ns, cores_per_socket: 80, core_link: 4ns}
sources:
  core_types.neoverse-n1: "estimated: as on graviton2"
  core_types.neoverse-n1.gigahertz: "estimated: that of the Q80-30"
  core_types.neoverse-n1.relaxed_store: "estimated: a plain store, of which a core retires one a cycle"
  coherence: "estimated: as on graviton2"
  topology: "estimated: the links of graviton2, which has the same cores and kind of mesh; the one published matrix is three times as slow, too slow for a real queued lock"
  coherence.request_delay: "fitted: to 81 points of the neoverse family; at a bound of the search"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.home_read: "fitted: to 81 points of the neoverse family"
  coherence.read_occupancy: "fitted: to 81 points of the neoverse family; at a bound of the search"
  coherence.invalidation_gap: "fitted: to 81 points of the neoverse family"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "fitted: to 81 points of the neoverse family"
  coherence.cluster_stay: "estimated: as fitted over the other families"
  coherence.protocol: "fitted: to 81 points of the neoverse family"
ranges:
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  topology: 0.8x..1.5x
  coherence.forwards_directly: [true]
  core_types.neoverse-n1.gigahertz: 0.85x..1.15x
  core_types: 0.7x..1.4x
  core_types.neoverse-n1.wfe_wake: 5ns..50ns
  coherence.exclusive_hold: 5ns..20ns
  coherence.far_occupancy: 0.5x..2x
  coherence.exclusive_fetch: [unique, shared]
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure_share: 0.38..0.9
  coherence.request_delay: 1.54 cycles..9.2 cycles
  coherence.home_read: 57 cycles..147 cycles
  coherence.read_occupancy: 31 cycles..37 cycles
  coherence.invalidation_gap: 1.9 cycles..7.7 cycles
  coherence.cluster_stay: 0ns..67ns
  coherence.protocol: [mesi]
