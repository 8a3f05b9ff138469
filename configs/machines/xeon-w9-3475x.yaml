description: Intel Xeon w9-3475X, 36 Sapphire Rapids cores, with SMT off
family: intel
architecture: x86
core_types:
  golden-cove:
    gigahertz: 3
    load: 5 cycles
    store: 1 cycle
    swap: 19 cycles
    cas: 19 cycles
    add: 19 cycles
    fence: 33 cycles
    pause: 160 cycles
coherence:
  home_lookup: 4.17ns
  owner_response: 16.7ns
  home_read: 57 cycles
  read_occupancy: 43 cycles
  invalidation_gap: 6.2 cycles
  hold: 0ns
  sibling_handoff: 8.04ns
  arbitration: random
  forwards_directly: false
  request_delay: 23 cycles
  cluster_stay: 0ns
  tenure: 0ns
  tenure_share: 0.58
  protocol: mesi
topology:
  columns: 7
  rows: 6
  hop: 1.96ns
  first_home: 24
  cores:
    - {cpus: [0], stop: 18, link: 1.93ns}
    - {cpus: [1], stop: 10, link: 1.81ns}
    - {cpus: [2], stop: 22, link: 1.39ns}
    - {cpus: [3], stop: 32, link: 1.04ns}
    - {cpus: [4], stop: 17, link: 1.6ns}
    - {cpus: [5], stop: 23, link: 2.19ns}
    - {cpus: [6], stop: 30, link: 1.83ns}
    - {cpus: [7], stop: 38, link: 1.48ns}
    - {cpus: [8], stop: 16, link: 1.3ns}
    - {cpus: [9], stop: 33, link: 2.55ns}
    - {cpus: [10], stop: 27, link: 1.55ns}
    - {cpus: [11], stop: 3, link: 1.67ns}
    - {cpus: [12], stop: 15, link: 2.46ns}
    - {cpus: [13], stop: 39, link: 1.99ns}
    - {cpus: [14], stop: 9, link: 2.48ns}
    - {cpus: [15], stop: 36, link: 0.92ns}
    - {cpus: [16], stop: 19, link: 2.11ns}
    - {cpus: [17], stop: 37, link: 2.38ns}
    - {cpus: [18], stop: 12, link: 1.95ns}
    - {cpus: [19], stop: 2, link: 2.06ns}
    - {cpus: [20], stop: 29, link: 2.66ns}
    - {cpus: [21], stop: 34, link: 1.52ns}
    - {cpus: [22], stop: 21, link: 2.31ns}
    - {cpus: [23], stop: 14, link: 1.04ns}
    - {cpus: [24], stop: 11, link: 2.78ns}
    - {cpus: [25], stop: 40, link: 1.15ns}
    - {cpus: [26], stop: 28, link: 1.94ns}
    - {cpus: [27], stop: 20, link: 3.28ns}
    - {cpus: [28], stop: 35, link: 2.15ns}
    - {cpus: [29], stop: 5, link: 1.84ns}
    - {cpus: [30], stop: 13, link: 2.78ns}
    - {cpus: [31], stop: 7, link: 1.73ns}
    - {cpus: [32], stop: 1, link: 2.54ns}
    - {cpus: [33], stop: 41, link: 2.2ns}
    - {cpus: [34], stop: 0, link: 1.07ns}
    - {cpus: [35], stop: 6, link: 1.17ns}
sources:
  core_types.golden-cove: "estimated: as many cycles as on xeon-8375c"
  core_types.golden-cove.gigahertz: "estimated: near its clock with all cores busy"
  core_types.golden-cove.pause: "sourced: InstLatx64"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "fitted: to xeon-w9-3475x.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 0.2% on held-out pairs"
  coherence.forwards_directly: "fitted: to xeon-w9-3475x.csv (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to xeon-8375c-2s.csv (nviennot/core-to-core-latency)"
  coherence.read_occupancy: "fitted: to 229 points of the intel family"
  coherence.request_delay: "fitted: to 229 points of the intel family"
  coherence.home_lookup: "estimated: shortened to fit inside the fastest hand-off"
  coherence.owner_response: "estimated: shortened to fit inside the fastest hand-off"
  coherence.home_read: "fitted: to 229 points of the intel family"
  coherence.invalidation_gap: "fitted: to 229 points of the intel family"
  coherence.cluster_stay: "fitted: to 117 points of the intel family; at a bound of the search"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "fitted: to 229 points of the intel family"
  coherence.protocol: "fitted: to 229 points of the intel family"
ranges:
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  core_types.golden-cove.gigahertz: 0.85x..1.15x
  core_types: 0.7x..1.4x
  coherence.sibling_handoff: 0.95x..1.05x
  topology: 0.95x..1.05x
  coherence.forwards_directly: [false]
  coherence.tenure_share: 0.51..0.65
  coherence.request_delay: 14 cycles..28 cycles
  coherence.home_read: 25 cycles..74 cycles
  coherence.read_occupancy: 21 cycles..50 cycles
  coherence.invalidation_gap: 0.92 cycles..7.7 cycles
  coherence.cluster_stay: 0ns..5.8ns
  coherence.protocol: [mesi]
