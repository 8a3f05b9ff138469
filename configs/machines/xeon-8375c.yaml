description: Two sockets of Intel Xeon Platinum 8375C, 64 Ice Lake cores with SMT
family: intel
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
  home_lookup: 3ns
  owner_response: 21ns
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
  rows: 5
  hop: 1.11ns
  first_home: 17
  sockets: 2
  socket_link: 28.27ns
  socket_caches: true
  cores:
    - {cpus: [0, 64], socket: 0, stop: 31, link: 3.11ns}
    - {cpus: [1, 65], socket: 0, stop: 9, link: 3.48ns}
    - {cpus: [2, 66], socket: 0, stop: 22, link: 3.23ns}
    - {cpus: [3, 67], socket: 0, stop: 12, link: 3.37ns}
    - {cpus: [4, 68], socket: 0, stop: 18, link: 4.04ns}
    - {cpus: [5, 69], socket: 0, stop: 23, link: 3.21ns}
    - {cpus: [6, 70], socket: 0, stop: 32, link: 2.99ns}
    - {cpus: [7, 71], socket: 0, stop: 20, link: 3.05ns}
    - {cpus: [8, 72], socket: 0, stop: 15, link: 3.02ns}
    - {cpus: [9, 73], socket: 0, stop: 3, link: 3.9ns}
    - {cpus: [10, 74], socket: 0, stop: 17, link: 3.11ns}
    - {cpus: [11, 75], socket: 0, stop: 24, link: 3.61ns}
    - {cpus: [12, 76], socket: 0, stop: 11, link: 3.51ns}
    - {cpus: [13, 77], socket: 0, stop: 25, link: 3.41ns}
    - {cpus: [14, 78], socket: 0, stop: 19, link: 3.65ns}
    - {cpus: [15, 79], socket: 0, stop: 5, link: 3.35ns}
    - {cpus: [16, 80], socket: 0, stop: 29, link: 3.06ns}
    - {cpus: [17, 81], socket: 0, stop: 21, link: 3.97ns}
    - {cpus: [18, 82], socket: 0, stop: 33, link: 3.99ns}
    - {cpus: [19, 83], socket: 0, stop: 2, link: 3.89ns}
    - {cpus: [20, 84], socket: 0, stop: 27, link: 3.71ns}
    - {cpus: [21, 85], socket: 0, stop: 14, link: 3.68ns}
    - {cpus: [22, 86], socket: 0, stop: 30, link: 3.33ns}
    - {cpus: [23, 87], socket: 0, stop: 4, link: 3.2ns}
    - {cpus: [24, 88], socket: 0, stop: 13, link: 3.18ns}
    - {cpus: [25, 89], socket: 0, stop: 8, link: 4.09ns}
    - {cpus: [26, 90], socket: 0, stop: 1, link: 3.26ns}
    - {cpus: [27, 91], socket: 0, stop: 7, link: 3.24ns}
    - {cpus: [28, 92], socket: 0, stop: 28, link: 3.1ns}
    - {cpus: [29, 93], socket: 0, stop: 0, link: 3.34ns}
    - {cpus: [30, 94], socket: 0, stop: 34, link: 3.16ns}
    - {cpus: [31, 95], socket: 0, stop: 6, link: 4.31ns}
    - {cpus: [32, 96], socket: 1, stop: 15, link: 3.13ns}
    - {cpus: [33, 97], socket: 1, stop: 11, link: 3.5ns}
    - {cpus: [34, 98], socket: 1, stop: 2, link: 3.39ns}
    - {cpus: [35, 99], socket: 1, stop: 23, link: 3.01ns}
    - {cpus: [36, 100], socket: 1, stop: 31, link: 3.21ns}
    - {cpus: [37, 101], socket: 1, stop: 9, link: 3.06ns}
    - {cpus: [38, 102], socket: 1, stop: 14, link: 2.82ns}
    - {cpus: [39, 103], socket: 1, stop: 12, link: 2.95ns}
    - {cpus: [40, 104], socket: 1, stop: 17, link: 3.37ns}
    - {cpus: [41, 105], socket: 1, stop: 16, link: 3.58ns}
    - {cpus: [42, 106], socket: 1, stop: 25, link: 3.51ns}
    - {cpus: [43, 107], socket: 1, stop: 19, link: 3.38ns}
    - {cpus: [44, 108], socket: 1, stop: 3, link: 3.65ns}
    - {cpus: [45, 109], socket: 1, stop: 4, link: 3.47ns}
    - {cpus: [46, 110], socket: 1, stop: 20, link: 3.43ns}
    - {cpus: [47, 111], socket: 1, stop: 21, link: 3.27ns}
    - {cpus: [48, 112], socket: 1, stop: 13, link: 3.08ns}
    - {cpus: [49, 113], socket: 1, stop: 34, link: 2.9ns}
    - {cpus: [50, 114], socket: 1, stop: 22, link: 3.9ns}
    - {cpus: [51, 115], socket: 1, stop: 27, link: 3.71ns}
    - {cpus: [52, 116], socket: 1, stop: 1, link: 3.7ns}
    - {cpus: [53, 117], socket: 1, stop: 30, link: 3.75ns}
    - {cpus: [54, 118], socket: 1, stop: 26, link: 3.73ns}
    - {cpus: [55, 119], socket: 1, stop: 29, link: 3.54ns}
    - {cpus: [56, 120], socket: 1, stop: 32, link: 3.32ns}
    - {cpus: [57, 121], socket: 1, stop: 8, link: 3.17ns}
    - {cpus: [58, 122], socket: 1, stop: 33, link: 3.18ns}
    - {cpus: [59, 123], socket: 1, stop: 5, link: 3.26ns}
    - {cpus: [60, 124], socket: 1, stop: 7, link: 3.22ns}
    - {cpus: [61, 125], socket: 1, stop: 0, link: 3.12ns}
    - {cpus: [62, 126], socket: 1, stop: 6, link: 3.19ns}
    - {cpus: [63, 127], socket: 1, stop: 28, link: 4.16ns}
sources:
  core_types.ice-lake: "estimated: typical of such a core"
  core_types.ice-lake.gigahertz: "sourced: nviennot/core-to-core-latency"
  core_types.ice-lake.swap: "sourced: InstLatx64"
  core_types.ice-lake.cas: "estimated: as XCHG"
  core_types.ice-lake.add: "estimated: as XCHG"
  core_types.ice-lake.pause: "sourced: InstLatx64"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "fitted: to xeon-8375c-2s.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 0.5% on held-out pairs"
  coherence.forwards_directly: "fitted: to xeon-8375c-2s.csv (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to xeon-8375c-2s.csv (nviennot/core-to-core-latency)"
  coherence.read_occupancy: "estimated: as fitted for the intel family"
  coherence.request_delay: "estimated: as fitted for the intel family"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.home_read: "estimated: as fitted for the intel family"
  coherence.invalidation_gap: "estimated: as fitted for the intel family"
  coherence.cluster_stay: "estimated: as fitted for the intel family; at a bound of the search"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "estimated: as fitted for the intel family"
  coherence.protocol: "estimated: as fitted for the intel family"
ranges:
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  core_types: 0.7x..1.4x
  coherence.sibling_handoff: 0.95x..1.05x
  coherence.forwards_directly: [false]
  topology: 0.95x..1.05x
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure_share: 0.51..0.65
  coherence.request_delay: 14 cycles..28 cycles
  coherence.home_read: 25 cycles..74 cycles
  coherence.read_occupancy: 21 cycles..50 cycles
  coherence.invalidation_gap: 0.92 cycles..7.7 cycles
  coherence.cluster_stay: 0ns..5.8ns
  coherence.protocol: [mesi]
