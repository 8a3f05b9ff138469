description: Two sockets of AMD EPYC 7R13, 96 Zen 3 cores in twelve chiplets, with SMT
architecture: x86
core_types:
  zen3:
    gigahertz: 2.65
    load: 4 cycles
    store: 1 cycle
    swap: 8 cycles
    cas: 8 cycles
    add: 8 cycles
    fence: 33 cycles
    pause: 65 cycles
coherence:
  home_lookup: 5ns
  owner_response: 8ns
  home_read: 3ns
  read_occupancy: 10ns
  invalidation_gap: 0.5ns
  hold: 5ns
  sibling_handoff: 10ns
  arbitration: first-come
topology:
  cores_per_socket: 48
  cluster_size: 8
  smt: 2
  core_link: 2.5ns
  cluster_link: 21ns
  sockets: 2
  socket_link: 46ns
sources:
  core_types.zen3: "estimated: typical of such a core"
  core_types.zen3.gigahertz: "estimated: the base clock that AWS instances report"
  core_types.zen3.swap: "sourced: InstLatx64"
  core_types.zen3.cas: "estimated: as XCHG"
  core_types.zen3.add: "estimated: as XCHG"
  core_types.zen3.pause: "sourced: InstLatx64"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "estimated: a mesh that gives the published range of hand-offs"
