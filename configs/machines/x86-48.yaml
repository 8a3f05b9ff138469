description: The unnamed 48-CPU x86 of Arm's lockhammer results, taken as one Skylake server socket of 24 cores with SMT
family: intel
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
    pause: 140 cycles
coherence:
  request_delay: 23 cycles
  home_lookup: 3ns
  owner_response: 15ns
  home_read: 57 cycles
  read_occupancy: 43 cycles
  invalidation_gap: 6.2 cycles
  hold: 0ns
  sibling_handoff: 7.62ns
  arbitration: random
  forwards_directly: false
  cluster_stay: 0ns
  tenure: 0ns
  tenure_share: 0.58
  protocol: mesi
topology:
  columns: 6
  rows: 4
  hop: 0.71ns
  first_home: 15
  cores:
    - {cpus: [0, 24], stop: 15, link: 5.55ns}
    - {cpus: [1, 25], stop: 14, link: 5.71ns}
    - {cpus: [2, 26], stop: 10, link: 5.04ns}
    - {cpus: [3, 27], stop: 12, link: 5.65ns}
    - {cpus: [4, 28], stop: 7, link: 5.81ns}
    - {cpus: [5, 29], stop: 19, link: 5.99ns}
    - {cpus: [6, 30], stop: 0, link: 4.83ns}
    - {cpus: [7, 31], stop: 8, link: 5.12ns}
    - {cpus: [8, 32], stop: 13, link: 5.57ns}
    - {cpus: [9, 33], stop: 4, link: 5.45ns}
    - {cpus: [10, 34], stop: 2, link: 5.86ns}
    - {cpus: [11, 35], stop: 6, link: 5.47ns}
    - {cpus: [12, 36], stop: 21, link: 5.27ns}
    - {cpus: [13, 37], stop: 9, link: 5.36ns}
    - {cpus: [14, 38], stop: 20, link: 5.63ns}
    - {cpus: [15, 39], stop: 22, link: 5.63ns}
    - {cpus: [16, 40], stop: 23, link: 5.97ns}
    - {cpus: [17, 41], stop: 1, link: 5.47ns}
    - {cpus: [18, 42], stop: 16, link: 5.09ns}
    - {cpus: [19, 43], stop: 3, link: 5.16ns}
    - {cpus: [20, 44], stop: 17, link: 5.97ns}
    - {cpus: [21, 45], stop: 11, link: 5.7ns}
    - {cpus: [22, 46], stop: 5, link: 5.46ns}
    - {cpus: [23, 47], stop: 18, link: 5.44ns}
sources:
  core_types: "estimated: as a Skylake server of 2018; the results do not name the processor"
  core_types.xeon.pause: "sourced: InstLatx64, for Skylake"
  coherence: "estimated: no published figure"
  topology: "fitted: to one socket of xeon-8275cl-2s.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 0.8% on held-out pairs"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.request_delay: "fitted: to 229 points of the intel family"
  coherence.read_occupancy: "fitted: to 229 points of the intel family"
  coherence.forwards_directly: "fitted: to one socket of xeon-8275cl-2s.csv (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to one socket of xeon-8275cl-2s.csv (nviennot/core-to-core-latency)"
  coherence.home_read: "fitted: to 229 points of the intel family"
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
  coherence.forwards_directly: [false]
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
