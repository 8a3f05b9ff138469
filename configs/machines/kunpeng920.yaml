description: Huawei Kunpeng 920, 64 TaiShan v110 cores on two dies
architecture: arm
lse: true
core_types:
  taishan-v110:
    gigahertz: 2.6
    load: 4 cycles
    store: 1 cycle
    swap: 13 cycles
    cas: 14 cycles
    add: 13 cycles
    load_exclusive: 8 cycles
    store_exclusive: 14 cycles
    fence: 8 cycles
    isb: 13ns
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
  atomics_place: far
  exclusive_fetch: shared
topology:
  cores_per_socket: 32
  core_link: 4.25ns
  sockets: 2
  socket_link: 22.5ns
  socket_caches: true
sources:
  core_types.taishan-v110: "estimated: as on Neoverse N1"
  core_types.taishan-v110.gigahertz: "sourced: pgsql-hackers, Improving spin-lock implementation on ARM"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  coherence.atomics_place: "sourced: Huawei's tuning guide says that LSE atomics run in the L3"
  topology: "estimated: a mesh that gives the published range of hand-offs"
