description: Two sockets of Intel Xeon Platinum 8275CL, 48 Cascade Lake cores with SMT
family: intel
architecture: x86
core_types:
  cascade-lake:
    gigahertz: 3
    load: 4 cycles
    store: 1 cycle
    swap: 19 cycles
    cas: 19 cycles
    add: 19 cycles
    fence: 33 cycles
    pause: 40 cycles
coherence:
  request_delay: 23 cycles
  home_lookup: 3ns
  owner_response: 15ns
  home_read: 57 cycles
  read_occupancy: 43 cycles
  invalidation_gap: 6.2 cycles
  hold: 0ns
  sibling_handoff: 7.61ns
  arbitration: random
  forwards_directly: false
  cluster_stay: 0ns
  tenure: 0ns
  tenure_share: 0.58
  protocol: mesi
topology:
  columns: 6
  rows: 4
  hop: 0.69ns
  first_home: 15
  sockets: 2
  socket_link: 43.63ns
  socket_caches: true
  cores:
    - {cpus: [0, 48], socket: 0, stop: 15, link: 5.52ns}
    - {cpus: [1, 49], socket: 0, stop: 13, link: 5.04ns}
    - {cpus: [2, 50], socket: 0, stop: 21, link: 5.73ns}
    - {cpus: [3, 51], socket: 0, stop: 23, link: 5.67ns}
    - {cpus: [4, 52], socket: 0, stop: 19, link: 5.82ns}
    - {cpus: [5, 53], socket: 0, stop: 11, link: 6.04ns}
    - {cpus: [6, 54], socket: 0, stop: 0, link: 4.93ns}
    - {cpus: [7, 55], socket: 0, stop: 8, link: 5.16ns}
    - {cpus: [8, 56], socket: 0, stop: 20, link: 5.6ns}
    - {cpus: [9, 57], socket: 0, stop: 12, link: 5.48ns}
    - {cpus: [10, 58], socket: 0, stop: 2, link: 5.86ns}
    - {cpus: [11, 59], socket: 0, stop: 5, link: 5.57ns}
    - {cpus: [12, 60], socket: 0, stop: 9, link: 5.31ns}
    - {cpus: [13, 61], socket: 0, stop: 14, link: 5.4ns}
    - {cpus: [14, 62], socket: 0, stop: 3, link: 5.66ns}
    - {cpus: [15, 63], socket: 0, stop: 10, link: 5.63ns}
    - {cpus: [16, 64], socket: 0, stop: 7, link: 6.02ns}
    - {cpus: [17, 65], socket: 0, stop: 6, link: 5.57ns}
    - {cpus: [18, 66], socket: 0, stop: 16, link: 5.08ns}
    - {cpus: [19, 67], socket: 0, stop: 17, link: 5.21ns}
    - {cpus: [20, 68], socket: 0, stop: 22, link: 5.98ns}
    - {cpus: [21, 69], socket: 0, stop: 4, link: 5.7ns}
    - {cpus: [22, 70], socket: 0, stop: 18, link: 5.53ns}
    - {cpus: [23, 71], socket: 0, stop: 1, link: 5.51ns}
    - {cpus: [24, 72], socket: 1, stop: 15, link: 5.65ns}
    - {cpus: [25, 73], socket: 1, stop: 13, link: 5.01ns}
    - {cpus: [26, 74], socket: 1, stop: 21, link: 5.6ns}
    - {cpus: [27, 75], socket: 1, stop: 8, link: 5.95ns}
    - {cpus: [28, 76], socket: 1, stop: 12, link: 5.85ns}
    - {cpus: [29, 77], socket: 1, stop: 18, link: 5.41ns}
    - {cpus: [30, 78], socket: 1, stop: 0, link: 4.79ns}
    - {cpus: [31, 79], socket: 1, stop: 17, link: 4.99ns}
    - {cpus: [32, 80], socket: 1, stop: 22, link: 5.32ns}
    - {cpus: [33, 81], socket: 1, stop: 7, link: 5.4ns}
    - {cpus: [34, 82], socket: 1, stop: 5, link: 5.41ns}
    - {cpus: [35, 83], socket: 1, stop: 11, link: 5.84ns}
    - {cpus: [36, 84], socket: 1, stop: 16, link: 5.44ns}
    - {cpus: [37, 85], socket: 1, stop: 14, link: 5.21ns}
    - {cpus: [38, 86], socket: 1, stop: 10, link: 5.53ns}
    - {cpus: [39, 87], socket: 1, stop: 4, link: 5.36ns}
    - {cpus: [40, 88], socket: 1, stop: 23, link: 5.69ns}
    - {cpus: [41, 89], socket: 1, stop: 6, link: 5.42ns}
    - {cpus: [42, 90], socket: 1, stop: 9, link: 5.06ns}
    - {cpus: [43, 91], socket: 1, stop: 20, link: 5ns}
    - {cpus: [44, 92], socket: 1, stop: 3, link: 5.63ns}
    - {cpus: [45, 93], socket: 1, stop: 19, link: 5.5ns}
    - {cpus: [46, 94], socket: 1, stop: 2, link: 5.88ns}
    - {cpus: [47, 95], socket: 1, stop: 1, link: 5.35ns}
sources:
  core_types.cascade-lake: "estimated: as on x86-48"
  core_types.cascade-lake.gigahertz: "estimated: the base clock"
  core_types.cascade-lake.pause: "estimated: Cascade Lake shortened it to about that of Ice Lake"
  coherence: "estimated: as on x86-48"
  topology: "fitted: to xeon-8275cl-2s.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 0.6% on held-out pairs"
  coherence.forwards_directly: "fitted: to xeon-8275cl-2s.csv (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to xeon-8275cl-2s.csv (nviennot/core-to-core-latency)"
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
  coherence.forwards_directly: [false]
  core_types.cascade-lake.gigahertz: 0.85x..1.15x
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
