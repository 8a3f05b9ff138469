description: Two sockets of Intel Xeon E5-2630 v4, 20 Broadwell cores with SMT
family: intel
architecture: x86
core_types:
  broadwell:
    gigahertz: 2.4
    load: 4 cycles
    store: 1 cycle
    swap: 19 cycles
    cas: 19 cycles
    add: 19 cycles
    fence: 33 cycles
    pause: 10 cycles
coherence:
  request_delay: 23 cycles
  home_lookup: 3ns
  owner_response: 15ns
  home_read: 57 cycles
  read_occupancy: 43 cycles
  invalidation_gap: 6.2 cycles
  hold: 0ns
  sibling_handoff: 8.21ns
  arbitration: random
  forwards_directly: true
  cluster_stay: 0ns
  tenure: 0ns
  tenure_share: 0.58
  protocol: mesi
topology:
  sockets: 2
  socket_link: 39.43ns
  socket_caches: true
  cores:
    - {cpus: [0, 20], socket: 0, link: 6.01ns}
    - {cpus: [1, 21], socket: 0, link: 5.7ns}
    - {cpus: [2, 22], socket: 0, link: 5.22ns}
    - {cpus: [3, 23], socket: 0, link: 5.41ns}
    - {cpus: [4, 24], socket: 0, link: 5.01ns}
    - {cpus: [5, 25], socket: 0, link: 5.09ns}
    - {cpus: [6, 26], socket: 0, link: 5.12ns}
    - {cpus: [7, 27], socket: 0, link: 4.73ns}
    - {cpus: [8, 28], socket: 0, link: 4.76ns}
    - {cpus: [9, 29], socket: 0, link: 5.22ns}
    - {cpus: [10, 30], socket: 1, link: 5.73ns}
    - {cpus: [11, 31], socket: 1, link: 5.68ns}
    - {cpus: [12, 32], socket: 1, link: 5.46ns}
    - {cpus: [13, 33], socket: 1, link: 5.54ns}
    - {cpus: [14, 34], socket: 1, link: 4.75ns}
    - {cpus: [15, 35], socket: 1, link: 4.86ns}
    - {cpus: [16, 36], socket: 1, link: 4.96ns}
    - {cpus: [17, 37], socket: 1, link: 5.01ns}
    - {cpus: [18, 38], socket: 1, link: 5.38ns}
    - {cpus: [19, 39], socket: 1, link: 5.11ns}
sources:
  core_types.broadwell: "estimated: as on x86-48"
  core_types.broadwell.gigahertz: "estimated: near its clock with all cores busy"
  core_types.broadwell.pause: "estimated: typical before Skylake"
  coherence: "estimated: as on x86-48"
  topology: "fitted: to xeon-e5-2630v4-2s.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 3.2% on held-out pairs"
  coherence.forwards_directly: "fitted: to xeon-e5-2630v4-2s.csv (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to xeon-e5-2630v4-2s.csv (nviennot/core-to-core-latency)"
  coherence.request_delay: "fitted: to 229 points of the intel family"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.home_read: "fitted: to 229 points of the intel family"
  coherence.read_occupancy: "fitted: to 229 points of the intel family"
  coherence.invalidation_gap: "fitted: to 229 points of the intel family"
  coherence.cluster_stay: "fitted: to 117 points of the intel family; at a bound of the search"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "fitted: to 229 points of the intel family"
  coherence.protocol: "fitted: to 229 points of the intel family"
ranges:
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  topology: 0.95x..1.05x
  coherence.sibling_handoff: 0.95x..1.05x
  coherence.forwards_directly: [true]
  core_types.broadwell.gigahertz: 0.85x..1.15x
  core_types: 0.7x..1.4x
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure_share: 0.51..0.65
  coherence.request_delay: 14 cycles..28 cycles
  coherence.home_read: 25 cycles..74 cycles
  coherence.read_occupancy: 21 cycles..50 cycles
  coherence.invalidation_gap: 0.92 cycles..7.7 cycles
  coherence.cluster_stay: 0ns..5.8ns
  coherence.protocol: [mesi]
