description: Two sockets of AMD EPYC 9654, 192 Zen 4 cores in 24 chiplets, with SMT off
family: zen3
architecture: x86
core_types:
  zen4:
    gigahertz: 2.4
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
  forwards_directly: false
  request_delay: 5.1 cycles
  cluster_stay: 46ns
  tenure: 0ns
  tenure_share: 0.44
  protocol: migratory
topology:
  columns: 4
  rows: 3
  hop: 0.32ns
  first_home: 10
  sockets: 2
  socket_link: 46.37ns
  socket_caches: true
  clusters:
    - {socket: 0, stop: 8, link: 17.11ns}
    - {socket: 0, stop: 7, link: 16.86ns}
    - {socket: 0, stop: 10, link: 17.22ns}
    - {socket: 0, stop: 1, link: 17.14ns}
    - {socket: 0, stop: 3, link: 17.38ns}
    - {socket: 0, stop: 9, link: 17.47ns}
    - {socket: 0, stop: 2, link: 17.29ns}
    - {socket: 0, stop: 5, link: 17ns}
    - {socket: 0, stop: 11, link: 17.02ns}
    - {socket: 0, stop: 0, link: 17.15ns}
    - {socket: 0, stop: 4, link: 17.18ns}
    - {socket: 0, stop: 6, link: 17.29ns}
    - {socket: 1, stop: 1, link: 17.06ns}
    - {socket: 1, stop: 6, link: 17.13ns}
    - {socket: 1, stop: 10, link: 17.16ns}
    - {socket: 1, stop: 2, link: 17.47ns}
    - {socket: 1, stop: 4, link: 17.38ns}
    - {socket: 1, stop: 5, link: 17.19ns}
    - {socket: 1, stop: 7, link: 17ns}
    - {socket: 1, stop: 9, link: 17.28ns}
    - {socket: 1, stop: 11, link: 17.03ns}
    - {socket: 1, stop: 0, link: 17.16ns}
    - {socket: 1, stop: 3, link: 17.2ns}
    - {socket: 1, stop: 8, link: 17.31ns}
  cores:
    - {cpus: [0], cluster: 0, link: 2.82ns}
    - {cpus: [1], cluster: 0, link: 3.14ns}
    - {cpus: [2], cluster: 0, link: 3.24ns}
    - {cpus: [3], cluster: 0, link: 3.61ns}
    - {cpus: [4], cluster: 0, link: 3.58ns}
    - {cpus: [5], cluster: 0, link: 4.16ns}
    - {cpus: [6], cluster: 0, link: 3.95ns}
    - {cpus: [7], cluster: 0, link: 4.5ns}
    - {cpus: [8], cluster: 1, link: 2.78ns}
    - {cpus: [9], cluster: 1, link: 3.16ns}
    - {cpus: [10], cluster: 1, link: 3.22ns}
    - {cpus: [11], cluster: 1, link: 3.65ns}
    - {cpus: [12], cluster: 1, link: 3.61ns}
    - {cpus: [13], cluster: 1, link: 4.12ns}
    - {cpus: [14], cluster: 1, link: 3.99ns}
    - {cpus: [15], cluster: 1, link: 4.46ns}
    - {cpus: [16], cluster: 2, link: 2.77ns}
    - {cpus: [17], cluster: 2, link: 3.2ns}
    - {cpus: [18], cluster: 2, link: 3.21ns}
    - {cpus: [19], cluster: 2, link: 3.7ns}
    - {cpus: [20], cluster: 2, link: 3.58ns}
    - {cpus: [21], cluster: 2, link: 4.17ns}
    - {cpus: [22], cluster: 2, link: 3.94ns}
    - {cpus: [23], cluster: 2, link: 4.49ns}
    - {cpus: [24], cluster: 3, link: 2.85ns}
    - {cpus: [25], cluster: 3, link: 3.12ns}
    - {cpus: [26], cluster: 3, link: 3.19ns}
    - {cpus: [27], cluster: 3, link: 3.7ns}
    - {cpus: [28], cluster: 3, link: 3.59ns}
    - {cpus: [29], cluster: 3, link: 4.16ns}
    - {cpus: [30], cluster: 3, link: 3.98ns}
    - {cpus: [31], cluster: 3, link: 4.45ns}
    - {cpus: [32], cluster: 4, link: 2.78ns}
    - {cpus: [33], cluster: 4, link: 3.17ns}
    - {cpus: [34], cluster: 4, link: 3.27ns}
    - {cpus: [35], cluster: 4, link: 3.64ns}
    - {cpus: [36], cluster: 4, link: 3.56ns}
    - {cpus: [37], cluster: 4, link: 4.12ns}
    - {cpus: [38], cluster: 4, link: 4ns}
    - {cpus: [39], cluster: 4, link: 4.52ns}
    - {cpus: [40], cluster: 5, link: 2.81ns}
    - {cpus: [41], cluster: 5, link: 3.15ns}
    - {cpus: [42], cluster: 5, link: 3.17ns}
    - {cpus: [43], cluster: 5, link: 3.72ns}
    - {cpus: [44], cluster: 5, link: 3.61ns}
    - {cpus: [45], cluster: 5, link: 4.14ns}
    - {cpus: [46], cluster: 5, link: 3.9ns}
    - {cpus: [47], cluster: 5, link: 4.53ns}
    - {cpus: [48], cluster: 6, link: 2.95ns}
    - {cpus: [49], cluster: 6, link: 3.08ns}
    - {cpus: [50], cluster: 6, link: 3.19ns}
    - {cpus: [51], cluster: 6, link: 3.6ns}
    - {cpus: [52], cluster: 6, link: 3.59ns}
    - {cpus: [53], cluster: 6, link: 4.14ns}
    - {cpus: [54], cluster: 6, link: 3.93ns}
    - {cpus: [55], cluster: 6, link: 4.47ns}
    - {cpus: [56], cluster: 7, link: 2.8ns}
    - {cpus: [57], cluster: 7, link: 3.17ns}
    - {cpus: [58], cluster: 7, link: 3.21ns}
    - {cpus: [59], cluster: 7, link: 3.66ns}
    - {cpus: [60], cluster: 7, link: 3.59ns}
    - {cpus: [61], cluster: 7, link: 4.13ns}
    - {cpus: [62], cluster: 7, link: 3.97ns}
    - {cpus: [63], cluster: 7, link: 4.42ns}
    - {cpus: [64], cluster: 8, link: 2.78ns}
    - {cpus: [65], cluster: 8, link: 3.14ns}
    - {cpus: [66], cluster: 8, link: 3.22ns}
    - {cpus: [67], cluster: 8, link: 3.69ns}
    - {cpus: [68], cluster: 8, link: 3.59ns}
    - {cpus: [69], cluster: 8, link: 4.19ns}
    - {cpus: [70], cluster: 8, link: 3.96ns}
    - {cpus: [71], cluster: 8, link: 4.5ns}
    - {cpus: [72], cluster: 9, link: 2.78ns}
    - {cpus: [73], cluster: 9, link: 3.11ns}
    - {cpus: [74], cluster: 9, link: 3.23ns}
    - {cpus: [75], cluster: 9, link: 3.63ns}
    - {cpus: [76], cluster: 9, link: 3.57ns}
    - {cpus: [77], cluster: 9, link: 4.15ns}
    - {cpus: [78], cluster: 9, link: 4ns}
    - {cpus: [79], cluster: 9, link: 4.54ns}
    - {cpus: [80], cluster: 10, link: 2.79ns}
    - {cpus: [81], cluster: 10, link: 3.17ns}
    - {cpus: [82], cluster: 10, link: 3.18ns}
    - {cpus: [83], cluster: 10, link: 3.71ns}
    - {cpus: [84], cluster: 10, link: 3.56ns}
    - {cpus: [85], cluster: 10, link: 4.15ns}
    - {cpus: [86], cluster: 10, link: 4ns}
    - {cpus: [87], cluster: 10, link: 4.48ns}
    - {cpus: [88], cluster: 11, link: 2.72ns}
    - {cpus: [89], cluster: 11, link: 3.22ns}
    - {cpus: [90], cluster: 11, link: 3.24ns}
    - {cpus: [91], cluster: 11, link: 3.65ns}
    - {cpus: [92], cluster: 11, link: 3.58ns}
    - {cpus: [93], cluster: 11, link: 4.11ns}
    - {cpus: [94], cluster: 11, link: 3.96ns}
    - {cpus: [95], cluster: 11, link: 4.59ns}
    - {cpus: [96], cluster: 12, link: 2.85ns}
    - {cpus: [97], cluster: 12, link: 3.1ns}
    - {cpus: [98], cluster: 12, link: 3.23ns}
    - {cpus: [99], cluster: 12, link: 3.67ns}
    - {cpus: [100], cluster: 12, link: 3.56ns}
    - {cpus: [101], cluster: 12, link: 4.16ns}
    - {cpus: [102], cluster: 12, link: 3.89ns}
    - {cpus: [103], cluster: 12, link: 4.57ns}
    - {cpus: [104], cluster: 13, link: 2.78ns}
    - {cpus: [105], cluster: 13, link: 3.14ns}
    - {cpus: [106], cluster: 13, link: 3.22ns}
    - {cpus: [107], cluster: 13, link: 3.67ns}
    - {cpus: [108], cluster: 13, link: 3.61ns}
    - {cpus: [109], cluster: 13, link: 4.12ns}
    - {cpus: [110], cluster: 13, link: 3.99ns}
    - {cpus: [111], cluster: 13, link: 4.44ns}
    - {cpus: [112], cluster: 14, link: 2.8ns}
    - {cpus: [113], cluster: 14, link: 3.16ns}
    - {cpus: [114], cluster: 14, link: 3.2ns}
    - {cpus: [115], cluster: 14, link: 3.72ns}
    - {cpus: [116], cluster: 14, link: 3.56ns}
    - {cpus: [117], cluster: 14, link: 4.16ns}
    - {cpus: [118], cluster: 14, link: 3.92ns}
    - {cpus: [119], cluster: 14, link: 4.49ns}
    - {cpus: [120], cluster: 15, link: 2.86ns}
    - {cpus: [121], cluster: 15, link: 3.13ns}
    - {cpus: [122], cluster: 15, link: 3.15ns}
    - {cpus: [123], cluster: 15, link: 3.68ns}
    - {cpus: [124], cluster: 15, link: 3.57ns}
    - {cpus: [125], cluster: 15, link: 4.14ns}
    - {cpus: [126], cluster: 15, link: 3.98ns}
    - {cpus: [127], cluster: 15, link: 4.45ns}
    - {cpus: [128], cluster: 16, link: 2.69ns}
    - {cpus: [129], cluster: 16, link: 3.12ns}
    - {cpus: [130], cluster: 16, link: 3.28ns}
    - {cpus: [131], cluster: 16, link: 3.66ns}
    - {cpus: [132], cluster: 16, link: 3.57ns}
    - {cpus: [133], cluster: 16, link: 4.12ns}
    - {cpus: [134], cluster: 16, link: 4.03ns}
    - {cpus: [135], cluster: 16, link: 4.57ns}
    - {cpus: [136], cluster: 17, link: 2.8ns}
    - {cpus: [137], cluster: 17, link: 3.13ns}
    - {cpus: [138], cluster: 17, link: 3.15ns}
    - {cpus: [139], cluster: 17, link: 3.77ns}
    - {cpus: [140], cluster: 17, link: 3.59ns}
    - {cpus: [141], cluster: 17, link: 4.17ns}
    - {cpus: [142], cluster: 17, link: 3.87ns}
    - {cpus: [143], cluster: 17, link: 4.54ns}
    - {cpus: [144], cluster: 18, link: 2.98ns}
    - {cpus: [145], cluster: 18, link: 3.11ns}
    - {cpus: [146], cluster: 18, link: 3.16ns}
    - {cpus: [147], cluster: 18, link: 3.66ns}
    - {cpus: [148], cluster: 18, link: 3.58ns}
    - {cpus: [149], cluster: 18, link: 4.06ns}
    - {cpus: [150], cluster: 18, link: 3.97ns}
    - {cpus: [151], cluster: 18, link: 4.38ns}
    - {cpus: [152], cluster: 19, link: 2.79ns}
    - {cpus: [153], cluster: 19, link: 3.17ns}
    - {cpus: [154], cluster: 19, link: 3.19ns}
    - {cpus: [155], cluster: 19, link: 3.69ns}
    - {cpus: [156], cluster: 19, link: 3.6ns}
    - {cpus: [157], cluster: 19, link: 4.13ns}
    - {cpus: [158], cluster: 19, link: 3.99ns}
    - {cpus: [159], cluster: 19, link: 4.43ns}
    - {cpus: [160], cluster: 20, link: 2.77ns}
    - {cpus: [161], cluster: 20, link: 3.17ns}
    - {cpus: [162], cluster: 20, link: 3.18ns}
    - {cpus: [163], cluster: 20, link: 3.72ns}
    - {cpus: [164], cluster: 20, link: 3.58ns}
    - {cpus: [165], cluster: 20, link: 4.2ns}
    - {cpus: [166], cluster: 20, link: 3.91ns}
    - {cpus: [167], cluster: 20, link: 4.49ns}
    - {cpus: [168], cluster: 21, link: 2.7ns}
    - {cpus: [169], cluster: 21, link: 3.13ns}
    - {cpus: [170], cluster: 21, link: 3.28ns}
    - {cpus: [171], cluster: 21, link: 3.63ns}
    - {cpus: [172], cluster: 21, link: 3.58ns}
    - {cpus: [173], cluster: 21, link: 4.12ns}
    - {cpus: [174], cluster: 21, link: 4.03ns}
    - {cpus: [175], cluster: 21, link: 4.54ns}
    - {cpus: [176], cluster: 22, link: 2.8ns}
    - {cpus: [177], cluster: 22, link: 3.15ns}
    - {cpus: [178], cluster: 22, link: 3.19ns}
    - {cpus: [179], cluster: 22, link: 3.75ns}
    - {cpus: [180], cluster: 22, link: 3.57ns}
    - {cpus: [181], cluster: 22, link: 4.15ns}
    - {cpus: [182], cluster: 22, link: 3.99ns}
    - {cpus: [183], cluster: 22, link: 4.45ns}
    - {cpus: [184], cluster: 23, link: 2.78ns}
    - {cpus: [185], cluster: 23, link: 3.14ns}
    - {cpus: [186], cluster: 23, link: 3.19ns}
    - {cpus: [187], cluster: 23, link: 3.7ns}
    - {cpus: [188], cluster: 23, link: 3.65ns}
    - {cpus: [189], cluster: 23, link: 4.15ns}
    - {cpus: [190], cluster: 23, link: 3.87ns}
    - {cpus: [191], cluster: 23, link: 4.51ns}
sources:
  core_types.zen4: "estimated: as on epyc-7r13"
  core_types.zen4.gigahertz: "estimated: the base clock"
  coherence: "estimated: as on epyc-7r13"
  topology: "fitted: to epyc-9654-2s.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 1.4% on held-out pairs"
  coherence.forwards_directly: "fitted: to epyc-9654-2s.csv (nviennot/core-to-core-latency)"
  coherence.request_delay: "estimated: as fitted for the zen3 family"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.home_read: "estimated: as fitted for the zen3 family"
  coherence.read_occupancy: "estimated: as fitted for the zen3 family"
  coherence.invalidation_gap: "estimated: as fitted for the zen3 family"
  coherence.cluster_stay: "estimated: as fitted for the zen3 family"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "estimated: as fitted for the zen3 family"
  coherence.protocol: "estimated: as fitted for the zen3 family"
ranges:
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  topology: 0.95x..1.05x
  coherence.forwards_directly: [false]
  core_types.zen4.gigahertz: 0.85x..1.15x
  core_types: 0.7x..1.4x
  coherence.sibling_handoff: 0.7x..1.4x
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure_share: 0.38..0.65
  coherence.request_delay: 4 cycles..9.2 cycles
  coherence.home_read: 65 cycles..102 cycles
  coherence.read_occupancy: 65 cycles..124 cycles
  coherence.invalidation_gap: 4.9 cycles..10 cycles
  coherence.cluster_stay: 0ns..67ns
  coherence.protocol: [mesi, migratory]
