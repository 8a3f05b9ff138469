description: Two sockets of AMD EPYC 7R13, 96 Zen 3 cores in twelve chiplets, with SMT
family: zen3
architecture: x86
core_types:
  zen3:
    gigahertz: 2.65
    load: 4 cycles
    store: 1 cycle
    swap: 8 cycles
    cas: 8 cycles
    add: 8 cycles
    fence: 33 cycles
    pause: 65 cycles
coherence:
  home_lookup: 9ns
  owner_response: 4ns
  home_read: 74 cycles
  read_occupancy: 113 cycles
  invalidation_gap: 6.9 cycles
  hold: 0ns
  sibling_handoff: 9.78ns
  arbitration: random
  forwards_directly: true
  request_delay: 5.1 cycles
  cluster_stay: 46ns
  tenure: 0ns
  tenure_share: 0.44
  protocol: migratory
topology:
  columns: 3
  rows: 2
  hop: 2.46ns
  first_home: 5
  sockets: 2
  socket_link: 44.34ns
  socket_caches: false
  clusters:
    - {socket: 0, stop: 0, link: 18.36ns}
    - {socket: 0, stop: 0, link: 18.35ns}
    - {socket: 0, stop: 3, link: 18.16ns}
    - {socket: 0, stop: 2, link: 16.56ns}
    - {socket: 0, stop: 5, link: 16.67ns}
    - {socket: 0, stop: 5, link: 16.67ns}
    - {socket: 1, stop: 5, link: 19.81ns}
    - {socket: 1, stop: 5, link: 19.8ns}
    - {socket: 1, stop: 2, link: 20.23ns}
    - {socket: 1, stop: 4, link: 19.81ns}
    - {socket: 1, stop: 1, link: 20.3ns}
    - {socket: 1, stop: 1, link: 20.31ns}
  cores:
    - {cpus: [0, 96], cluster: 0, link: 1.94ns}
    - {cpus: [1, 97], cluster: 0, link: 2.39ns}
    - {cpus: [2, 98], cluster: 0, link: 1.48ns}
    - {cpus: [3, 99], cluster: 0, link: 2.85ns}
    - {cpus: [4, 100], cluster: 0, link: 2.17ns}
    - {cpus: [5, 101], cluster: 0, link: 3.54ns}
    - {cpus: [6, 102], cluster: 0, link: 2.42ns}
    - {cpus: [7, 103], cluster: 0, link: 3.15ns}
    - {cpus: [8, 104], cluster: 1, link: 1.92ns}
    - {cpus: [9, 105], cluster: 1, link: 2.4ns}
    - {cpus: [10, 106], cluster: 1, link: 1.49ns}
    - {cpus: [11, 107], cluster: 1, link: 2.86ns}
    - {cpus: [12, 108], cluster: 1, link: 2.17ns}
    - {cpus: [13, 109], cluster: 1, link: 3.53ns}
    - {cpus: [14, 110], cluster: 1, link: 2.44ns}
    - {cpus: [15, 111], cluster: 1, link: 3.14ns}
    - {cpus: [16, 112], cluster: 2, link: 2.03ns}
    - {cpus: [17, 113], cluster: 2, link: 2.33ns}
    - {cpus: [18, 114], cluster: 2, link: 1.5ns}
    - {cpus: [19, 115], cluster: 2, link: 2.79ns}
    - {cpus: [20, 116], cluster: 2, link: 2.09ns}
    - {cpus: [21, 117], cluster: 2, link: 3.52ns}
    - {cpus: [22, 118], cluster: 2, link: 2.54ns}
    - {cpus: [23, 119], cluster: 2, link: 3.23ns}
    - {cpus: [24, 120], cluster: 3, link: 1.94ns}
    - {cpus: [25, 121], cluster: 3, link: 2.5ns}
    - {cpus: [26, 122], cluster: 3, link: 1.5ns}
    - {cpus: [27, 123], cluster: 3, link: 2.71ns}
    - {cpus: [28, 124], cluster: 3, link: 2.29ns}
    - {cpus: [29, 125], cluster: 3, link: 3.37ns}
    - {cpus: [30, 126], cluster: 3, link: 2.6ns}
    - {cpus: [31, 127], cluster: 3, link: 3.06ns}
    - {cpus: [32, 128], cluster: 4, link: 2.03ns}
    - {cpus: [33, 129], cluster: 4, link: 2.49ns}
    - {cpus: [34, 130], cluster: 4, link: 1.42ns}
    - {cpus: [35, 131], cluster: 4, link: 2.72ns}
    - {cpus: [36, 132], cluster: 4, link: 2.13ns}
    - {cpus: [37, 133], cluster: 4, link: 3.32ns}
    - {cpus: [38, 134], cluster: 4, link: 2.69ns}
    - {cpus: [39, 135], cluster: 4, link: 3.07ns}
    - {cpus: [40, 136], cluster: 5, link: 2.03ns}
    - {cpus: [41, 137], cluster: 5, link: 2.49ns}
    - {cpus: [42, 138], cluster: 5, link: 1.43ns}
    - {cpus: [43, 139], cluster: 5, link: 2.72ns}
    - {cpus: [44, 140], cluster: 5, link: 2.13ns}
    - {cpus: [45, 141], cluster: 5, link: 3.32ns}
    - {cpus: [46, 142], cluster: 5, link: 2.68ns}
    - {cpus: [47, 143], cluster: 5, link: 3.07ns}
    - {cpus: [48, 144], cluster: 6, link: 1.97ns}
    - {cpus: [49, 145], cluster: 6, link: 2.45ns}
    - {cpus: [50, 146], cluster: 6, link: 1.47ns}
    - {cpus: [51, 147], cluster: 6, link: 2.78ns}
    - {cpus: [52, 148], cluster: 6, link: 1.99ns}
    - {cpus: [53, 149], cluster: 6, link: 3.22ns}
    - {cpus: [54, 150], cluster: 6, link: 2.33ns}
    - {cpus: [55, 151], cluster: 6, link: 2.87ns}
    - {cpus: [56, 152], cluster: 7, link: 1.97ns}
    - {cpus: [57, 153], cluster: 7, link: 2.43ns}
    - {cpus: [58, 154], cluster: 7, link: 1.44ns}
    - {cpus: [59, 155], cluster: 7, link: 2.79ns}
    - {cpus: [60, 156], cluster: 7, link: 2.19ns}
    - {cpus: [61, 157], cluster: 7, link: 3.48ns}
    - {cpus: [62, 158], cluster: 7, link: 2.55ns}
    - {cpus: [63, 159], cluster: 7, link: 3.08ns}
    - {cpus: [64, 160], cluster: 8, link: 1.97ns}
    - {cpus: [65, 161], cluster: 8, link: 2.43ns}
    - {cpus: [66, 162], cluster: 8, link: 1.43ns}
    - {cpus: [67, 163], cluster: 8, link: 2.81ns}
    - {cpus: [68, 164], cluster: 8, link: 2.19ns}
    - {cpus: [69, 165], cluster: 8, link: 3.47ns}
    - {cpus: [70, 166], cluster: 8, link: 2.56ns}
    - {cpus: [71, 167], cluster: 8, link: 3.07ns}
    - {cpus: [72, 168], cluster: 9, link: 1.97ns}
    - {cpus: [73, 169], cluster: 9, link: 2.43ns}
    - {cpus: [74, 170], cluster: 9, link: 1.43ns}
    - {cpus: [75, 171], cluster: 9, link: 2.81ns}
    - {cpus: [76, 172], cluster: 9, link: 2.18ns}
    - {cpus: [77, 173], cluster: 9, link: 3.46ns}
    - {cpus: [78, 174], cluster: 9, link: 2.55ns}
    - {cpus: [79, 175], cluster: 9, link: 3.08ns}
    - {cpus: [80, 176], cluster: 10, link: 1.98ns}
    - {cpus: [81, 177], cluster: 10, link: 2.42ns}
    - {cpus: [82, 178], cluster: 10, link: 1.43ns}
    - {cpus: [83, 179], cluster: 10, link: 2.81ns}
    - {cpus: [84, 180], cluster: 10, link: 2.18ns}
    - {cpus: [85, 181], cluster: 10, link: 3.46ns}
    - {cpus: [86, 182], cluster: 10, link: 2.56ns}
    - {cpus: [87, 183], cluster: 10, link: 3.07ns}
    - {cpus: [88, 184], cluster: 11, link: 1.98ns}
    - {cpus: [89, 185], cluster: 11, link: 2.44ns}
    - {cpus: [90, 186], cluster: 11, link: 1.47ns}
    - {cpus: [91, 187], cluster: 11, link: 2.81ns}
    - {cpus: [92, 188], cluster: 11, link: 1.98ns}
    - {cpus: [93, 189], cluster: 11, link: 3.2ns}
    - {cpus: [94, 190], cluster: 11, link: 2.34ns}
    - {cpus: [95, 191], cluster: 11, link: 2.85ns}
sources:
  core_types.zen3: "estimated: typical of such a core"
  core_types.zen3.gigahertz: "estimated: the base clock that AWS instances report"
  core_types.zen3.swap: "sourced: InstLatx64"
  core_types.zen3.cas: "estimated: as XCHG"
  core_types.zen3.add: "estimated: as XCHG"
  core_types.zen3.pause: "sourced: InstLatx64"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "fitted: to epyc-7r13-2s.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 0.7% on held-out pairs"
  coherence.forwards_directly: "fitted: to epyc-7r13-2s.csv (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to epyc-7r13-2s.csv (nviennot/core-to-core-latency)"
  coherence.request_delay: "fitted: to 35 points of the zen3 family"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.home_read: "fitted: to 35 points of the zen3 family"
  coherence.read_occupancy: "fitted: to 35 points of the zen3 family"
  coherence.invalidation_gap: "fitted: to 35 points of the zen3 family"
  coherence.cluster_stay: "fitted: to 35 points of the zen3 family"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "fitted: to 35 points of the zen3 family"
  coherence.protocol: "fitted: to 35 points of the zen3 family"
ranges:
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  core_types.zen3.gigahertz: 0.85x..1.15x
  core_types: 0.7x..1.4x
  coherence.sibling_handoff: 0.95x..1.05x
  coherence.forwards_directly: [true]
  topology: 0.95x..1.05x
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure_share: 0.38..0.65
  coherence.request_delay: 4 cycles..9.2 cycles
  coherence.home_read: 65 cycles..102 cycles
  coherence.read_occupancy: 65 cycles..124 cycles
  coherence.invalidation_gap: 4.9 cycles..10 cycles
  coherence.cluster_stay: 0ns..67ns
  coherence.protocol: [mesi, migratory]
