description: AWS Graviton3, 64 Neoverse V1 cores on a mesh
family: neoverse
architecture: arm
lse: true
core_types:
  neoverse-v1:
    gigahertz: 2.6
    load: 4 cycles
    store: 2.8ns
    relaxed_store: 1 cycle
    swap: 13 cycles
    cas: 14 cycles
    add: 13 cycles
    load_exclusive: 8 cycles
    store_exclusive: 14 cycles
    fence: 8 cycles
    isb: 12.7ns
    sb: 7.5ns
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
topology:
  columns: 9
  rows: 7
  hop: 1ns
  first_home: 36
  cores:
    - {cpus: [0], stop: 53, link: 2.79ns}
    - {cpus: [1], stop: 53, link: 2.78ns}
    - {cpus: [2], stop: 44, link: 2.83ns}
    - {cpus: [3], stop: 44, link: 2.81ns}
    - {cpus: [4], stop: 35, link: 2.58ns}
    - {cpus: [5], stop: 60, link: 2.68ns}
    - {cpus: [6], stop: 52, link: 2.82ns}
    - {cpus: [7], stop: 42, link: 2.83ns}
    - {cpus: [8], stop: 42, link: 2.84ns}
    - {cpus: [9], stop: 34, link: 2.64ns}
    - {cpus: [10], stop: 50, link: 2.92ns}
    - {cpus: [11], stop: 50, link: 2.89ns}
    - {cpus: [12], stop: 41, link: 2.59ns}
    - {cpus: [13], stop: 41, link: 2.58ns}
    - {cpus: [14], stop: 32, link: 2.71ns}
    - {cpus: [15], stop: 49, link: 2.74ns}
    - {cpus: [16], stop: 49, link: 2.73ns}
    - {cpus: [17], stop: 40, link: 2.92ns}
    - {cpus: [18], stop: 48, link: 2.68ns}
    - {cpus: [19], stop: 31, link: 2.52ns}
    - {cpus: [20], stop: 56, link: 2.6ns}
    - {cpus: [21], stop: 56, link: 2.56ns}
    - {cpus: [22], stop: 38, link: 2.52ns}
    - {cpus: [23], stop: 39, link: 2.15ns}
    - {cpus: [24], stop: 20, link: 2.75ns}
    - {cpus: [25], stop: 46, link: 2.74ns}
    - {cpus: [26], stop: 47, link: 2.5ns}
    - {cpus: [27], stop: 46, link: 2.48ns}
    - {cpus: [28], stop: 45, link: 2.6ns}
    - {cpus: [29], stop: 28, link: 2.55ns}
    - {cpus: [30], stop: 54, link: 2.24ns}
    - {cpus: [31], stop: 36, link: 1.66ns}
    - {cpus: [32], stop: 35, link: 2.58ns}
    - {cpus: [33], stop: 17, link: 2.95ns}
    - {cpus: [34], stop: 17, link: 2.97ns}
    - {cpus: [35], stop: 8, link: 2.59ns}
    - {cpus: [36], stop: 8, link: 2.59ns}
    - {cpus: [37], stop: 34, link: 2.65ns}
    - {cpus: [38], stop: 15, link: 2.58ns}
    - {cpus: [39], stop: 15, link: 2.59ns}
    - {cpus: [40], stop: 7, link: 2.89ns}
    - {cpus: [41], stop: 7, link: 2.9ns}
    - {cpus: [42], stop: 32, link: 2.72ns}
    - {cpus: [43], stop: 14, link: 2.81ns}
    - {cpus: [44], stop: 14, link: 2.82ns}
    - {cpus: [45], stop: 5, link: 2.67ns}
    - {cpus: [46], stop: 5, link: 2.69ns}
    - {cpus: [47], stop: 31, link: 2.49ns}
    - {cpus: [48], stop: 22, link: 2.79ns}
    - {cpus: [49], stop: 18, link: 2.41ns}
    - {cpus: [50], stop: 4, link: 2.79ns}
    - {cpus: [51], stop: 4, link: 2.8ns}
    - {cpus: [52], stop: 20, link: 2.75ns}
    - {cpus: [53], stop: 21, link: 2.66ns}
    - {cpus: [54], stop: 21, link: 2.64ns}
    - {cpus: [55], stop: 2, link: 2.68ns}
    - {cpus: [56], stop: 2, link: 2.68ns}
    - {cpus: [57], stop: 28, link: 2.56ns}
    - {cpus: [58], stop: 10, link: 2.81ns}
    - {cpus: [59], stop: 10, link: 2.79ns}
    - {cpus: [60], stop: 1, link: 2.51ns}
    - {cpus: [61], stop: 1, link: 2.53ns}
    - {cpus: [62], stop: 18, link: 2.44ns}
    - {cpus: [63], stop: 0, link: 2.67ns}
sources:
  core_types.neoverse-v1: "estimated: typical of such a core"
  core_types.neoverse-v1.gigahertz: "sourced: aws/aws-graviton-getting-started"
  core_types.neoverse-v1.cas: "sourced: ocxtal/insn_bench_aarch64"
  core_types.neoverse-v1.add: "sourced: ocxtal/insn_bench_aarch64"
  core_types.neoverse-v1.load_exclusive: "estimated: an LL/SC add takes 22 cycles on Neoverse N1 (linux-arm-kernel, November 2025)"
  core_types.neoverse-v1.store_exclusive: "estimated: an LL/SC add takes 22 cycles on Neoverse N1 (linux-arm-kernel, November 2025)"
  core_types.neoverse-v1.isb: "estimated: as many cycles as on Graviton2"
  core_types.neoverse-v1.sb: "estimated: as many cycles as on Graviton4"
  core_types.neoverse-v1.relaxed_store: "estimated: a plain store, of which a core retires one a cycle"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "fitted: to graviton3.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 0.5% on held-out pairs"
  coherence.forwards_directly: "fitted: to graviton3.csv (nviennot/core-to-core-latency)"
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
  core_types.neoverse-v1.wfe_wake: 5ns..50ns
  coherence.exclusive_hold: 5ns..20ns
  coherence.far_occupancy: 0.5x..2x
  coherence.exclusive_fetch: [unique, shared]
  coherence.forwards_directly: [true]
  topology: 0.95x..1.05x
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure_share: 0.38..0.9
  coherence.request_delay: 1.54 cycles..9.2 cycles
  coherence.home_read: 57 cycles..147 cycles
  coherence.read_occupancy: 31 cycles..37 cycles
  coherence.invalidation_gap: 1.9 cycles..7.7 cycles
  coherence.cluster_stay: 0ns..67ns
  coherence.protocol: [mesi]
