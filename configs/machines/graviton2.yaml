description: AWS Graviton2, 64 Neoverse N1 cores on a mesh
architecture: arm
lse: true
core_types:
  neoverse-n1:
    gigahertz: 2.5
    load: 4 cycles
    store: 1 cycle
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
  home_lookup: 7ns
  owner_response: 11ns
  home_read: 4ns
  read_occupancy: 15ns
  invalidation_gap: 0.5ns
  hold: 10ns
  exclusive_hold: 10ns
  far_occupancy: 4ns
  arbitration: random
  atomics_place: near
  exclusive_fetch: unique
topology:
  columns: 8
  rows: 4
  hop: 1.5ns
  cores_per_socket: 64
  core_link: 2.5ns
  home_link: 1ns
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
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "estimated: a mesh that gives the published range of hand-offs"
