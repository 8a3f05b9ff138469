description: AWS Graviton2, 64 Neoverse N1 cores on a mesh
family: neoverse
architecture: arm
lse: true
core_types:
  neoverse-n1:
    gigahertz: 2.5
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
topology:
  columns: 8
  rows: 8
  hop: 1.06ns
  first_home: 37
  cores:
    - {cpus: [0], stop: 61, link: 4.2ns}
    - {cpus: [1], stop: 61, link: 4.21ns}
    - {cpus: [2], stop: 60, link: 3.58ns}
    - {cpus: [3], stop: 60, link: 3.57ns}
    - {cpus: [4], stop: 47, link: 4.03ns}
    - {cpus: [5], stop: 47, link: 4.05ns}
    - {cpus: [6], stop: 45, link: 3.88ns}
    - {cpus: [7], stop: 45, link: 3.88ns}
    - {cpus: [8], stop: 52, link: 3.96ns}
    - {cpus: [9], stop: 52, link: 3.94ns}
    - {cpus: [10], stop: 38, link: 3.94ns}
    - {cpus: [11], stop: 38, link: 3.95ns}
    - {cpus: [12], stop: 37, link: 3.24ns}
    - {cpus: [13], stop: 37, link: 3.24ns}
    - {cpus: [14], stop: 36, link: 3.7ns}
    - {cpus: [15], stop: 36, link: 3.72ns}
    - {cpus: [16], stop: 57, link: 3.59ns}
    - {cpus: [17], stop: 57, link: 3.58ns}
    - {cpus: [18], stop: 59, link: 3.86ns}
    - {cpus: [19], stop: 59, link: 3.88ns}
    - {cpus: [20], stop: 48, link: 3.54ns}
    - {cpus: [21], stop: 48, link: 3.56ns}
    - {cpus: [22], stop: 41, link: 4.01ns}
    - {cpus: [23], stop: 41, link: 4.03ns}
    - {cpus: [24], stop: 42, link: 3.64ns}
    - {cpus: [25], stop: 42, link: 3.65ns}
    - {cpus: [26], stop: 32, link: 4.09ns}
    - {cpus: [27], stop: 32, link: 4.08ns}
    - {cpus: [28], stop: 33, link: 3.69ns}
    - {cpus: [29], stop: 33, link: 3.69ns}
    - {cpus: [30], stop: 34, link: 4.14ns}
    - {cpus: [31], stop: 34, link: 4.16ns}
    - {cpus: [32], stop: 5, link: 3.84ns}
    - {cpus: [33], stop: 5, link: 3.86ns}
    - {cpus: [34], stop: 4, link: 4ns}
    - {cpus: [35], stop: 4, link: 4ns}
    - {cpus: [36], stop: 14, link: 3.84ns}
    - {cpus: [37], stop: 14, link: 3.85ns}
    - {cpus: [38], stop: 13, link: 4.18ns}
    - {cpus: [39], stop: 13, link: 4.16ns}
    - {cpus: [40], stop: 12, link: 3.6ns}
    - {cpus: [41], stop: 12, link: 3.6ns}
    - {cpus: [42], stop: 31, link: 4.03ns}
    - {cpus: [43], stop: 31, link: 4.08ns}
    - {cpus: [44], stop: 29, link: 3.76ns}
    - {cpus: [45], stop: 29, link: 3.8ns}
    - {cpus: [46], stop: 20, link: 4.11ns}
    - {cpus: [47], stop: 19, link: 3.57ns}
    - {cpus: [48], stop: 1, link: 3.97ns}
    - {cpus: [49], stop: 1, link: 3.98ns}
    - {cpus: [50], stop: 2, link: 3.67ns}
    - {cpus: [51], stop: 2, link: 3.7ns}
    - {cpus: [52], stop: 8, link: 3.95ns}
    - {cpus: [53], stop: 8, link: 3.98ns}
    - {cpus: [54], stop: 9, link: 3.6ns}
    - {cpus: [55], stop: 9, link: 3.6ns}
    - {cpus: [56], stop: 11, link: 3.87ns}
    - {cpus: [57], stop: 11, link: 3.85ns}
    - {cpus: [58], stop: 16, link: 3.66ns}
    - {cpus: [59], stop: 16, link: 3.68ns}
    - {cpus: [60], stop: 25, link: 3.9ns}
    - {cpus: [61], stop: 25, link: 3.92ns}
    - {cpus: [62], stop: 26, link: 3.56ns}
    - {cpus: [63], stop: 26, link: 3.57ns}
sources:
  core_types.neoverse-n1: "estimated: typical of such a core"
  core_types.neoverse-n1.gigahertz: "sourced: aws/aws-graviton-getting-started"
  core_types.neoverse-n1.load: "sourced: Arm's learning path on pointer-chase latency"
  core_types.neoverse-n1.cas: "sourced: ocxtal/insn_bench_aarch64"
  core_types.neoverse-n1.add: "sourced: ocxtal/insn_bench_aarch64"
  core_types.neoverse-n1.load_exclusive: "estimated: an LL/SC add takes 22 cycles on Neoverse N1 (linux-arm-kernel, November 2025)"
  core_types.neoverse-n1.store_exclusive: "estimated: an LL/SC add takes 22 cycles on Neoverse N1 (linux-arm-kernel, November 2025)"
  core_types.neoverse-n1.isb: "sourced: rust-lang/rust#84725"
  core_types.neoverse-n1.yield: "sourced: rust-lang/rust#84725"
  core_types.neoverse-n1.relaxed_store: "estimated: a plain store, of which a core retires one a cycle"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "fitted: to graviton2.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 1.1% on held-out pairs"
  coherence.forwards_directly: "fitted: to graviton2.csv (nviennot/core-to-core-latency)"
  coherence.exclusive_fetch: "estimated: DPDK and OpenDataPlane saw WFE locks level with plain ones on Neoverse N1, which needs waiters to share the line"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.request_delay: "fitted: to 81 points of the neoverse family; at a bound of the search"
  coherence.read_occupancy: "fitted: to 81 points of the neoverse family; at a bound of the search"
  core_types.neoverse-n1.store: "fitted: to Travis Downs's atomic_add, cas_add and pure_spin on Graviton2"
  coherence.home_read: "fitted: to 81 points of the neoverse family"
  coherence.invalidation_gap: "fitted: to 81 points of the neoverse family"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "fitted: to 81 points of the neoverse family"
  coherence.cluster_stay: "estimated: as fitted over the other families"
  coherence.protocol: "fitted: to 81 points of the neoverse family"
ranges:
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  core_types: 0.7x..1.4x
  core_types.neoverse-n1.wfe_wake: 5ns..50ns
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
