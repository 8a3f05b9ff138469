description: The unnamed 48-CPU x86 of Arm's lockhammer results, taken as two sockets of 12 cores with SMT
architecture: x86
core_types:
  xeon:
    gigahertz: 2.5
    load: 4 cycles
    store: 1 cycle
    swap: 19 cycles
    cas: 19 cycles
    add: 19 cycles
    fence: 33 cycles
    pause: 10 cycles
coherence:
  home_lookup: 9ns
  owner_response: 15ns
  home_read: 4ns
  read_occupancy: 15ns
  invalidation_gap: 0.5ns
  hold: 10ns
  sibling_handoff: 10ns
  arbitration: first-come
  forwards_directly: false
topology:
  shape: ring
  stops: 12
  hop: 0.8ns
  cores_per_socket: 12
  smt: 2
  core_link: 3ns
  sockets: 2
  socket_link: 40ns
  socket_caches: true
sources:
  core_types: "estimated: as a Haswell or Broadwell Xeon; the results do not name the processor"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "estimated: about 45 ns in a socket and 125 ns across, as on such Xeons"
