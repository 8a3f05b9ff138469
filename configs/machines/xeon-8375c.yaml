description: Two sockets of Intel Xeon Platinum 8375C, 64 Ice Lake cores with SMT
architecture: x86
core_types:
  ice-lake:
    gigahertz: 2.9
    load: 5 cycles
    store: 1 cycle
    swap: 19 cycles
    cas: 19 cycles
    add: 19 cycles
    fence: 33 cycles
    pause: 34 cycles
coherence:
  home_lookup: 9ns
  owner_response: 15ns
  home_read: 4ns
  read_occupancy: 15ns
  invalidation_gap: 0.5ns
  hold: 10ns
  sibling_handoff: 8ns
  arbitration: first-come
  forwards_directly: false
topology:
  columns: 8
  rows: 4
  hop: 0.75ns
  cores_per_socket: 32
  smt: 2
  core_link: 3.5ns
  sockets: 2
  socket_link: 28ns
  socket_caches: true
sources:
  core_types.ice-lake: "estimated: typical of such a core"
  core_types.ice-lake.gigahertz: "sourced: nviennot/core-to-core-latency"
  core_types.ice-lake.swap: "sourced: InstLatx64"
  core_types.ice-lake.cas: "estimated: as XCHG"
  core_types.ice-lake.add: "estimated: as XCHG"
  core_types.ice-lake.pause: "sourced: InstLatx64"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "estimated: a mesh that gives the published range of hand-offs"
