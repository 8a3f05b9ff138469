description: Huawei Kunpeng 920, 64 TaiShan v110 cores on two dies
architecture: arm
lse: true
core_types:
  taishan-v110:
    gigahertz: 2.6
    load: 4 cycles
    store: 1 cycle
    swap: 13 cycles
    cas: 14 cycles
    add: 13 cycles
    load_exclusive: 8 cycles
    store_exclusive: 14 cycles
    fence: 8 cycles
    isb: 13ns
    yield: 1 cycle
    wfe_wake: 20ns
coherence:
  home_lookup: 7ns
  owner_response: 11ns
  home_read: 4ns
  read_occupancy: 15ns
  invalidation_gap: 0.5ns
  hold: 10ns
  exclusive_hold: 10ns
  far_occupancy: 35ns
  arbitration: first-come
  atomics_place: far
  exclusive_fetch: shared
  forwards_directly: false
topology:
  columns: 7
  rows: 5
  hop: 0.36ns
  first_home: 17
  sockets: 2
  socket_link: 21.76ns
  socket_caches: true
  cores:
    - {cpus: [0], socket: 0, stop: 2, link: 3.26ns}
    - {cpus: [1], socket: 0, stop: 14, link: 3.25ns}
    - {cpus: [2], socket: 0, stop: 12, link: 3.25ns}
    - {cpus: [3], socket: 0, stop: 4, link: 3.25ns}
    - {cpus: [4], socket: 0, stop: 28, link: 3.35ns}
    - {cpus: [5], socket: 0, stop: 34, link: 3.36ns}
    - {cpus: [6], socket: 0, stop: 6, link: 3.35ns}
    - {cpus: [7], socket: 0, stop: 0, link: 3.36ns}
    - {cpus: [8], socket: 0, stop: 29, link: 2.99ns}
    - {cpus: [9], socket: 0, stop: 13, link: 2.99ns}
    - {cpus: [10], socket: 0, stop: 33, link: 2.99ns}
    - {cpus: [11], socket: 0, stop: 1, link: 2.99ns}
    - {cpus: [12], socket: 0, stop: 27, link: 3.13ns}
    - {cpus: [13], socket: 0, stop: 5, link: 3.14ns}
    - {cpus: [14], socket: 0, stop: 21, link: 3.14ns}
    - {cpus: [15], socket: 0, stop: 7, link: 3.14ns}
    - {cpus: [16], socket: 0, stop: 19, link: 3.65ns}
    - {cpus: [17], socket: 0, stop: 3, link: 3.64ns}
    - {cpus: [18], socket: 0, stop: 23, link: 3.64ns}
    - {cpus: [19], socket: 0, stop: 15, link: 3.64ns}
    - {cpus: [20], socket: 0, stop: 11, link: 3.56ns}
    - {cpus: [21], socket: 0, stop: 16, link: 3.91ns}
    - {cpus: [22], socket: 0, stop: 9, link: 3.56ns}
    - {cpus: [23], socket: 0, stop: 10, link: 3.91ns}
    - {cpus: [24], socket: 0, stop: 31, link: 3.63ns}
    - {cpus: [25], socket: 0, stop: 8, link: 3.27ns}
    - {cpus: [26], socket: 0, stop: 30, link: 3.27ns}
    - {cpus: [27], socket: 0, stop: 25, link: 3.63ns}
    - {cpus: [28], socket: 0, stop: 32, link: 3.14ns}
    - {cpus: [29], socket: 0, stop: 22, link: 3.15ns}
    - {cpus: [30], socket: 0, stop: 20, link: 3.15ns}
    - {cpus: [31], socket: 0, stop: 26, link: 3.15ns}
    - {cpus: [32], socket: 1, stop: 23, link: 3.33ns}
    - {cpus: [33], socket: 1, stop: 31, link: 3.33ns}
    - {cpus: [34], socket: 1, stop: 30, link: 2.98ns}
    - {cpus: [35], socket: 1, stop: 12, link: 2.98ns}
    - {cpus: [36], socket: 1, stop: 6, link: 4.06ns}
    - {cpus: [37], socket: 1, stop: 34, link: 4.05ns}
    - {cpus: [38], socket: 1, stop: 28, link: 4.05ns}
    - {cpus: [39], socket: 1, stop: 0, link: 4.06ns}
    - {cpus: [40], socket: 1, stop: 8, link: 3.34ns}
    - {cpus: [41], socket: 1, stop: 20, link: 3.34ns}
    - {cpus: [42], socket: 1, stop: 32, link: 3.34ns}
    - {cpus: [43], socket: 1, stop: 4, link: 3.34ns}
    - {cpus: [44], socket: 1, stop: 5, link: 3.34ns}
    - {cpus: [45], socket: 1, stop: 21, link: 3.34ns}
    - {cpus: [46], socket: 1, stop: 29, link: 3.34ns}
    - {cpus: [47], socket: 1, stop: 13, link: 3.34ns}
    - {cpus: [48], socket: 1, stop: 24, link: 3.32ns}
    - {cpus: [49], socket: 1, stop: 9, link: 2.96ns}
    - {cpus: [50], socket: 1, stop: 11, link: 2.97ns}
    - {cpus: [51], socket: 1, stop: 16, link: 3.32ns}
    - {cpus: [52], socket: 1, stop: 27, link: 3.21ns}
    - {cpus: [53], socket: 1, stop: 1, link: 3.21ns}
    - {cpus: [54], socket: 1, stop: 33, link: 3.21ns}
    - {cpus: [55], socket: 1, stop: 7, link: 3.21ns}
    - {cpus: [56], socket: 1, stop: 19, link: 3.21ns}
    - {cpus: [57], socket: 1, stop: 3, link: 3.21ns}
    - {cpus: [58], socket: 1, stop: 25, link: 3.22ns}
    - {cpus: [59], socket: 1, stop: 15, link: 3.22ns}
    - {cpus: [60], socket: 1, stop: 2, link: 3.12ns}
    - {cpus: [61], socket: 1, stop: 14, link: 3.12ns}
    - {cpus: [62], socket: 1, stop: 22, link: 3.12ns}
    - {cpus: [63], socket: 1, stop: 26, link: 3.12ns}
sources:
  core_types.taishan-v110: "estimated: as on Neoverse N1"
  core_types.taishan-v110.gigahertz: "sourced: pgsql-hackers, Improving spin-lock implementation on ARM"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  coherence.far_occupancy: "fitted: to the hand-off in a die; an uncontended STADD takes 29 ns (deepin-community/kernel#1302)"
  coherence.exclusive_fetch: "estimated: Krunal Bauskar's profile of TAS put 84% of samples on the store-exclusive, and 16% on the load"
  coherence.atomics_place: "sourced: Huawei's tuning guide says that LSE atomics run in the L3"
  topology: "fitted: to kunpeng920-6426.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 3.2% on held-out pairs"
  coherence.forwards_directly: "fitted: to kunpeng920-6426.csv (nviennot/core-to-core-latency)"
ranges:
  core_types: 0.7x..1.4x
  core_types.taishan-v110.wfe_wake: 5ns..50ns
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.7x..1.4x
  coherence.home_read: 0.5x..4x
  coherence.read_occupancy: 0.5x..3x
  coherence.invalidation_gap: 0ns..3ns
  coherence.hold: 0.5x..1.5x
  coherence.exclusive_hold: 5ns..20ns
  coherence.far_occupancy: 0.8x..1.25x
  coherence.exclusive_fetch: [unique, shared]
  coherence.forwards_directly: [false]
  topology: 0.95x..1.05x
