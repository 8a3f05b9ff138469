description: AMD EPYC 7601, 32 Zen 1 cores in eight clusters on four dies, with SMT
family: zen1
architecture: x86
core_types:
  zen1:
    gigahertz: 2.65
    load: 4 cycles
    store: 1 cycle
    swap: 20 cycles
    cas: 20 cycles
    add: 20 cycles
    fence: 33 cycles
    pause: 3 cycles
coherence:
  home_lookup: 4ns
  owner_response: 9ns
  home_read: 74 cycles
  read_occupancy: 160 cycles
  invalidation_gap: 6.2 cycles
  hold: 0ns
  sibling_handoff: 12.02ns
  arbitration: random
  forwards_directly: true
  request_delay: 4 cycles
  cluster_stay: 67ns
  tenure: 0ns
  tenure_share: 0.65
  protocol: mesi
topology:
  columns: 3
  rows: 2
  hop: 20.5ns
  first_home: 4
  clusters:
    - {stop: 3, link: 34.87ns}
    - {stop: 3, link: 34.81ns}
    - {stop: 1, link: 34.76ns}
    - {stop: 1, link: 34.47ns}
    - {stop: 5, link: 34.59ns}
    - {stop: 5, link: 34.51ns}
    - {stop: 4, link: 30ns}
    - {stop: 4, link: 30.04ns}
  cores:
    - {cpus: [0, 32], cluster: 0, link: 6.79ns}
    - {cpus: [1, 33], cluster: 0, link: 5.82ns}
    - {cpus: [2, 34], cluster: 0, link: 5.87ns}
    - {cpus: [3, 35], cluster: 0, link: 5.64ns}
    - {cpus: [4, 36], cluster: 1, link: 7.01ns}
    - {cpus: [5, 37], cluster: 1, link: 5.87ns}
    - {cpus: [6, 38], cluster: 1, link: 5.91ns}
    - {cpus: [7, 39], cluster: 1, link: 6.02ns}
    - {cpus: [8, 40], cluster: 2, link: 6.81ns}
    - {cpus: [9, 41], cluster: 2, link: 6.18ns}
    - {cpus: [10, 42], cluster: 2, link: 6.19ns}
    - {cpus: [11, 43], cluster: 2, link: 6.11ns}
    - {cpus: [12, 44], cluster: 3, link: 6.88ns}
    - {cpus: [13, 45], cluster: 3, link: 6.69ns}
    - {cpus: [14, 46], cluster: 3, link: 6.27ns}
    - {cpus: [15, 47], cluster: 3, link: 6.31ns}
    - {cpus: [16, 48], cluster: 4, link: 5.69ns}
    - {cpus: [17, 49], cluster: 4, link: 7.34ns}
    - {cpus: [18, 50], cluster: 4, link: 6.6ns}
    - {cpus: [19, 51], cluster: 4, link: 6.35ns}
    - {cpus: [20, 52], cluster: 5, link: 5.76ns}
    - {cpus: [21, 53], cluster: 5, link: 7.44ns}
    - {cpus: [22, 54], cluster: 5, link: 6.48ns}
    - {cpus: [23, 55], cluster: 5, link: 6.04ns}
    - {cpus: [24, 56], cluster: 6, link: 5.89ns}
    - {cpus: [25, 57], cluster: 6, link: 7.79ns}
    - {cpus: [26, 58], cluster: 6, link: 6.39ns}
    - {cpus: [27, 59], cluster: 6, link: 6.84ns}
    - {cpus: [28, 60], cluster: 7, link: 6.12ns}
    - {cpus: [29, 61], cluster: 7, link: 7.63ns}
    - {cpus: [30, 62], cluster: 7, link: 6.61ns}
    - {cpus: [31, 63], cluster: 7, link: 6.27ns}
sources:
  core_types.zen1: "estimated: as on epyc-7r13"
  core_types.zen1.swap: "fitted: to one thread of lockhammer and SyncPerformance, whose atomics take 6 to 11 ns"
  core_types.zen1.cas: "fitted: to one thread of lockhammer and SyncPerformance, whose atomics take 6 to 11 ns"
  core_types.zen1.add: "fitted: to one thread of lockhammer and SyncPerformance, whose atomics take 6 to 11 ns"
  core_types.zen1.gigahertz: "estimated: near its clock with all cores busy"
  core_types.zen1.pause: "estimated: PAUSE is nearly free on Zen 1"
  coherence: "estimated: as on epyc-7r13"
  topology: "fitted: to one socket of epyc-7601-2s.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 2.7% on held-out pairs"
  coherence.forwards_directly: "fitted: to one socket of epyc-7601-2s.csv (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to one socket of epyc-7601-2s.csv (nviennot/core-to-core-latency)"
  coherence.request_delay: "fitted: to 79 points of the zen1 family"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.home_read: "fitted: to 79 points of the zen1 family"
  coherence.read_occupancy: "fitted: to 79 points of the zen1 family; at a bound of the search"
  coherence.invalidation_gap: "fitted: to 79 points of the zen1 family"
  coherence.cluster_stay: "fitted: to 79 points of the zen1 family"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "fitted: to 79 points of the zen1 family"
  coherence.protocol: "fitted: to 79 points of the zen1 family"
ranges:
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  topology: 0.95x..1.05x
  coherence.sibling_handoff: 0.95x..1.05x
  coherence.forwards_directly: [true]
  core_types.zen1.gigahertz: 0.85x..1.15x
  core_types: 0.7x..1.4x
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure_share: 0.51..0.99
  coherence.request_delay: 3.1 cycles..9.2 cycles
  coherence.home_read: 57 cycles..124 cycles
  coherence.read_occupancy: 50 cycles..160 cycles
  coherence.invalidation_gap: 4.3 cycles..6.9 cycles
  coherence.cluster_stay: 46ns..121ns
  coherence.protocol: [mesi, migratory]
