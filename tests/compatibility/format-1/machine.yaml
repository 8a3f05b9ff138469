format: 1
description: Two sockets of two clusters, with SMT
architecture: arm
lse: true
core_types:
  only:
    gigahertz: 2.5
    load: 4 cycles
    store: 1 cycle
    swap: 6ns
    cas: 6ns
    add: 5ns
    load_exclusive: 2ns
    store_exclusive: 3ns
    fence: 2ns
    isb: 10ns
    sb: 5ns
    yield: 1ns
    wfe_wake: 10ns
coherence:
  home_lookup: 8ns
  owner_response: 8ns
  forwards_directly: true
  home_read: 4ns
  read_occupancy: 10ns
  invalidation_gap: 1ns
  hold: 2ns
  exclusive_hold: 12ns
  arbitration: random
  atomics_place: near
  far_occupancy: 5ns
  exclusive_fetch: shared
  sibling_handoff: 10ns
  event_stream: 100us
topology:
  shape: mesh
  columns: 2
  rows: 1
  hop: 1.5ns
  sockets: 2
  socket_link: 40ns
  cores_per_socket: 4
  cluster_size: 2
  smt: 2
  core_link: 3ns
  cluster_link: 9ns
  home_link: 1ns
sources:
  core_types: "estimated: no real machine"
  coherence: "estimated: no real machine"
  topology: "estimated: no real machine"
