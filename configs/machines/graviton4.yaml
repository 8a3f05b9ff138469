description: AWS Graviton4, 96 Neoverse V2 cores on a mesh
family: neoverse
architecture: arm
lse: true
core_types:
  neoverse-v2:
    gigahertz: 2.8
    load: 4 cycles
    store: 2.8ns
    relaxed_store: 1 cycle
    swap: 13 cycles
    cas: 14 cycles
    add: 13 cycles
    load_exclusive: 8 cycles
    store_exclusive: 14 cycles
    fence: 8 cycles
    isb: 12ns
    sb: 7ns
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
  tenure: 0ns
  tenure_share: 0.73
  cluster_stay: 15ns
  protocol: mesi
topology: {columns: 8, rows: 6, hop: 1.25ns, cores_per_socket: 96, core_link: 2.5ns, home_link: 1ns}
sources:
  core_types.neoverse-v2: "estimated: typical of such a core"
  core_types.neoverse-v2.gigahertz: "sourced: aws/aws-graviton-getting-started"
  core_types.neoverse-v2.load: "sourced: Arm's learning path on pointer-chase latency"
  core_types.neoverse-v2.cas: "estimated: as on Neoverse N1 and V1"
  core_types.neoverse-v2.add: "estimated: as on Neoverse N1 and V1"
  core_types.neoverse-v2.load_exclusive: "estimated: an LL/SC add takes 22 cycles on Neoverse N1 (linux-arm-kernel, November 2025)"
  core_types.neoverse-v2.store_exclusive: "estimated: an LL/SC add takes 22 cycles on Neoverse N1 (linux-arm-kernel, November 2025)"
  core_types.neoverse-v2.isb: "sourced: 1.71 times SB (facebook/jemalloc#66)"
  core_types.neoverse-v2.sb: "sourced: corretto/corretto-jdk#159"
  core_types.neoverse-v2.relaxed_store: "estimated: a plain store, of which a core retires one a cycle"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "estimated: no matrix is published; this mesh spans the reported 30 to 60 ns (Chips and Cheese, Arm's Neoverse V2 in AWS's Graviton 4)"
  topology.cores_per_socket: "sourced: aws/aws-graviton-getting-started"
  coherence.exclusive_fetch: "estimated: DPDK and OpenDataPlane saw WFE locks level with plain ones on Neoverse N1, which needs waiters to share the line"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.request_delay: "estimated: as fitted for the neoverse family; at a bound of the search"
  coherence.read_occupancy: "estimated: as fitted for the neoverse family; at a bound of the search"
  coherence.home_read: "estimated: as fitted for the neoverse family"
  coherence.invalidation_gap: "estimated: as fitted for the neoverse family"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "estimated: as fitted for the neoverse family"
  coherence.cluster_stay: "estimated: as fitted over the other families"
  coherence.protocol: "estimated: as fitted for the neoverse family"
ranges:
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  core_types: 0.7x..1.4x
  core_types.neoverse-v2.wfe_wake: 5ns..50ns
  coherence.exclusive_hold: 5ns..20ns
  coherence.far_occupancy: 0.5x..2x
  coherence.exclusive_fetch: [unique, shared]
  topology: 0.7x..1.4x
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure_share: 0.38..0.9
  coherence.request_delay: 1.54 cycles..9.2 cycles
  coherence.home_read: 57 cycles..147 cycles
  coherence.read_occupancy: 31 cycles..37 cycles
  coherence.invalidation_gap: 1.9 cycles..7.7 cycles
  coherence.cluster_stay: 0ns..67ns
  coherence.protocol: [mesi]
