description: AMD Threadripper 1950X, sixteen Zen 1 cores in four clusters on two dies, with SMT
family: zen1
architecture: x86
core_types:
  zen1:
    gigahertz: 3.7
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
  sibling_handoff: 10.25ns
  arbitration: random
  forwards_directly: true
  request_delay: 4 cycles
  cluster_stay: 67ns
  tenure: 0ns
  tenure_share: 0.65
  protocol: mesi
topology:
  sockets: 2
  socket_link: 30.25ns
  socket_caches: false
  clusters:
    - {socket: 1, link: 17.49ns}
    - {socket: 1, link: 17.64ns}
    - {socket: 0, link: 16.36ns}
    - {socket: 0, link: 16.7ns}
  cores:
    - {cpus: [0, 16], cluster: 0, link: 3.07ns}
    - {cpus: [1, 17], cluster: 0, link: 3.1ns}
    - {cpus: [2, 18], cluster: 0, link: 3.17ns}
    - {cpus: [3, 19], cluster: 0, link: 3.44ns}
    - {cpus: [4, 20], cluster: 1, link: 2.9ns}
    - {cpus: [5, 21], cluster: 1, link: 3.18ns}
    - {cpus: [6, 22], cluster: 1, link: 3.23ns}
    - {cpus: [7, 23], cluster: 1, link: 3.29ns}
    - {cpus: [8, 24], cluster: 2, link: 2.91ns}
    - {cpus: [9, 25], cluster: 2, link: 2.65ns}
    - {cpus: [10, 26], cluster: 2, link: 2.79ns}
    - {cpus: [11, 27], cluster: 2, link: 3.37ns}
    - {cpus: [12, 28], cluster: 3, link: 2.71ns}
    - {cpus: [13, 29], cluster: 3, link: 2.62ns}
    - {cpus: [14, 30], cluster: 3, link: 2.8ns}
    - {cpus: [15, 31], cluster: 3, link: 2.78ns}
sources:
  core_types.zen1: "estimated: as many cycles as on epyc-7601"
  core_types.zen1.gigahertz: "estimated: near its clock with all cores busy"
  coherence: "estimated: as on epyc-7r13"
  topology: "fitted: to threadripper-1950x.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 1.3% on held-out pairs"
  coherence.forwards_directly: "fitted: to threadripper-1950x.csv (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to threadripper-1950x.csv (nviennot/core-to-core-latency)"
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
  core_types.zen1.gigahertz: 0.85x..1.15x
  core_types: 0.7x..1.4x
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  topology: 0.95x..1.05x
  coherence.sibling_handoff: 0.95x..1.05x
  coherence.forwards_directly: [true]
  coherence.tenure_share: 0.51..0.99
  coherence.request_delay: 3.1 cycles..9.2 cycles
  coherence.home_read: 57 cycles..124 cycles
  coherence.read_occupancy: 50 cycles..160 cycles
  coherence.invalidation_gap: 4.3 cycles..6.9 cycles
  coherence.cluster_stay: 46ns..121ns
  coherence.protocol: [mesi, migratory]
