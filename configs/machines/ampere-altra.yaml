description: Ampere Altra, 80 Neoverse N1 cores in pairs on a mesh
architecture: arm
lse: true
core_types:
  neoverse-n1:
    gigahertz: 3
    load: 4 cycles
    store: 2.8ns
    relaxed_store: 1 cycle
    swap: 13 cycles
    cas: 14 cycles
    add: 13 cycles
    load_exclusive: 8 cycles
    store_exclusive: 14 cycles
    fence: 8 cycles
    isb: 13.2ns
    yield: 1 cycle
    wfe_wake: 20ns
coherence:
  request_delay: 2ns
  home_lookup: 10ns
  owner_response: 8ns
  home_read: 23ns
  read_occupancy: 12ns
  invalidation_gap: 4ns
  hold: 0ns
  exclusive_hold: 10ns
  far_occupancy: 4ns
  arbitration: random
  atomics_place: near
  exclusive_fetch: shared
  forwards_directly: false
  tenure: 22ns
topology:
  columns: 7
  rows: 6
  hop: 3.02ns
  first_home: 24
  clusters:
    - {stop: 19, link: 7.77ns}
    - {stop: 30, link: 8.65ns}
    - {stop: 11, link: 9.99ns}
    - {stop: 23, link: 9.8ns}
    - {stop: 10, link: 10.77ns}
    - {stop: 18, link: 8.67ns}
    - {stop: 8, link: 9.59ns}
    - {stop: 37, link: 10ns}
    - {stop: 31, link: 9.79ns}
    - {stop: 34, link: 9.55ns}
    - {stop: 22, link: 10.77ns}
    - {stop: 32, link: 8.65ns}
    - {stop: 27, link: 10.01ns}
    - {stop: 17, link: 9.8ns}
    - {stop: 29, link: 7.78ns}
    - {stop: 38, link: 8.62ns}
    - {stop: 28, link: 9.6ns}
    - {stop: 33, link: 10ns}
    - {stop: 25, link: 9.75ns}
    - {stop: 2, link: 9.59ns}
    - {stop: 1, link: 7.48ns}
    - {stop: 4, link: 7.86ns}
    - {stop: 41, link: 10.1ns}
    - {stop: 21, link: 8.54ns}
    - {stop: 9, link: 10ns}
    - {stop: 39, link: 7.77ns}
    - {stop: 6, link: 9.73ns}
    - {stop: 36, link: 9.56ns}
    - {stop: 16, link: 8.67ns}
    - {stop: 7, link: 9.22ns}
    - {stop: 40, link: 10.45ns}
    - {stop: 14, link: 7.85ns}
    - {stop: 5, link: 11.48ns}
    - {stop: 3, link: 8.58ns}
    - {stop: 20, link: 7.03ns}
    - {stop: 15, link: 7.79ns}
    - {stop: 0, link: 9.7ns}
    - {stop: 12, link: 9.56ns}
    - {stop: 26, link: 8.71ns}
    - {stop: 13, link: 9.2ns}
  cores:
    - {cpus: [0], cluster: 0, link: 15.1ns}
    - {cpus: [1], cluster: 0, link: 15.12ns}
    - {cpus: [2], cluster: 1, link: 13.93ns}
    - {cpus: [3], cluster: 1, link: 13.92ns}
    - {cpus: [4], cluster: 2, link: 16.37ns}
    - {cpus: [5], cluster: 2, link: 16.38ns}
    - {cpus: [6], cluster: 3, link: 12.57ns}
    - {cpus: [7], cluster: 3, link: 12.56ns}
    - {cpus: [8], cluster: 4, link: 15.12ns}
    - {cpus: [9], cluster: 4, link: 15.12ns}
    - {cpus: [10], cluster: 5, link: 13.88ns}
    - {cpus: [11], cluster: 5, link: 13.92ns}
    - {cpus: [12], cluster: 6, link: 17.34ns}
    - {cpus: [13], cluster: 6, link: 17.34ns}
    - {cpus: [14], cluster: 7, link: 16.37ns}
    - {cpus: [15], cluster: 7, link: 16.36ns}
    - {cpus: [16], cluster: 8, link: 12.57ns}
    - {cpus: [17], cluster: 8, link: 12.58ns}
    - {cpus: [18], cluster: 9, link: 17.4ns}
    - {cpus: [19], cluster: 9, link: 17.38ns}
    - {cpus: [20], cluster: 10, link: 15.12ns}
    - {cpus: [21], cluster: 10, link: 15.12ns}
    - {cpus: [22], cluster: 11, link: 13.92ns}
    - {cpus: [23], cluster: 11, link: 13.91ns}
    - {cpus: [24], cluster: 12, link: 16.35ns}
    - {cpus: [25], cluster: 12, link: 16.34ns}
    - {cpus: [26], cluster: 13, link: 12.56ns}
    - {cpus: [27], cluster: 13, link: 12.56ns}
    - {cpus: [28], cluster: 14, link: 15.1ns}
    - {cpus: [29], cluster: 14, link: 15.1ns}
    - {cpus: [30], cluster: 15, link: 13.95ns}
    - {cpus: [31], cluster: 15, link: 13.93ns}
    - {cpus: [32], cluster: 16, link: 17.34ns}
    - {cpus: [33], cluster: 16, link: 17.33ns}
    - {cpus: [34], cluster: 17, link: 16.37ns}
    - {cpus: [35], cluster: 17, link: 16.36ns}
    - {cpus: [36], cluster: 18, link: 12.61ns}
    - {cpus: [37], cluster: 18, link: 12.59ns}
    - {cpus: [38], cluster: 19, link: 17.34ns}
    - {cpus: [39], cluster: 19, link: 17.33ns}
    - {cpus: [40], cluster: 20, link: 17.63ns}
    - {cpus: [41], cluster: 20, link: 17.62ns}
    - {cpus: [42], cluster: 21, link: 16.68ns}
    - {cpus: [43], cluster: 21, link: 16.69ns}
    - {cpus: [44], cluster: 22, link: 18.6ns}
    - {cpus: [45], cluster: 22, link: 18.59ns}
    - {cpus: [46], cluster: 23, link: 15.5ns}
    - {cpus: [47], cluster: 23, link: 15.5ns}
    - {cpus: [48], cluster: 24, link: 16.36ns}
    - {cpus: [49], cluster: 24, link: 16.36ns}
    - {cpus: [50], cluster: 25, link: 15.12ns}
    - {cpus: [51], cluster: 25, link: 15.11ns}
    - {cpus: [52], cluster: 26, link: 19.52ns}
    - {cpus: [53], cluster: 26, link: 19.52ns}
    - {cpus: [54], cluster: 27, link: 17.35ns}
    - {cpus: [55], cluster: 27, link: 17.34ns}
    - {cpus: [56], cluster: 28, link: 13.9ns}
    - {cpus: [57], cluster: 28, link: 13.91ns}
    - {cpus: [58], cluster: 29, link: 18.26ns}
    - {cpus: [59], cluster: 29, link: 18.26ns}
    - {cpus: [60], cluster: 30, link: 17.67ns}
    - {cpus: [61], cluster: 30, link: 17.66ns}
    - {cpus: [62], cluster: 31, link: 16.68ns}
    - {cpus: [63], cluster: 31, link: 16.69ns}
    - {cpus: [64], cluster: 32, link: 17.2ns}
    - {cpus: [65], cluster: 32, link: 22.1ns}
    - {cpus: [66], cluster: 33, link: 15.48ns}
    - {cpus: [67], cluster: 33, link: 15.49ns}
    - {cpus: [68], cluster: 34, link: 16.32ns}
    - {cpus: [69], cluster: 34, link: 16.33ns}
    - {cpus: [70], cluster: 35, link: 15.11ns}
    - {cpus: [71], cluster: 35, link: 15.12ns}
    - {cpus: [72], cluster: 36, link: 19.51ns}
    - {cpus: [73], cluster: 36, link: 19.52ns}
    - {cpus: [74], cluster: 37, link: 17.37ns}
    - {cpus: [75], cluster: 37, link: 17.34ns}
    - {cpus: [76], cluster: 38, link: 13.9ns}
    - {cpus: [77], cluster: 38, link: 13.87ns}
    - {cpus: [78], cluster: 39, link: 18.26ns}
    - {cpus: [79], cluster: 39, link: 18.28ns}
sources:
  core_types.neoverse-n1: "estimated: as on graviton2"
  core_types.neoverse-n1.gigahertz: "estimated: that of the Q80-30"
  core_types.neoverse-n1.relaxed_store: "estimated: a plain store, of which a core retires one a cycle"
  coherence: "estimated: as on graviton2"
  topology: "fitted: to altra-q80-2s.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 0.1% on held-out pairs"
  coherence.forwards_directly: "fitted: to altra-q80-2s.csv (nviennot/core-to-core-latency)"
  coherence.tenure: "estimated: as fitted for the neoverse family"
  coherence.request_delay: "estimated: as fitted for the neoverse family"
  coherence.home_lookup: "estimated: as fitted for the neoverse family"
  coherence.owner_response: "estimated: the rest of its sum with coherence.home_lookup"
  coherence.home_read: "estimated: as fitted for the neoverse family"
  coherence.read_occupancy: "estimated: as fitted for the neoverse family; at a bound of the search"
  coherence.invalidation_gap: "estimated: as fitted for the neoverse family; at a bound of the search"
  coherence.arbitration: "estimated: as fitted for the neoverse family"
ranges:
  topology: 0.95x..1.05x
  coherence.forwards_directly: [false]
  core_types.neoverse-n1.gigahertz: 0.85x..1.15x
  core_types: 0.7x..1.4x
  core_types.neoverse-n1.wfe_wake: 5ns..50ns
  coherence.exclusive_hold: 5ns..20ns
  coherence.far_occupancy: 0.5x..2x
  coherence.exclusive_fetch: [unique, shared]
  coherence.tenure: 4ns..32ns
  coherence.request_delay: 1ns..3ns
  coherence.home_lookup: 6ns..14.4ns
  coherence.owner_response: 0.9x..1.1x
  coherence.home_read: 18ns..35ns
  coherence.read_occupancy: 8ns..12ns
  coherence.invalidation_gap: 2ns..4ns
  coherence.arbitration: [first-come, random]
