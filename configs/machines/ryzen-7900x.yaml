description: AMD Ryzen 9 7900X, twelve Zen 4 cores in two chiplets, with SMT
family: zen3
architecture: x86
core_types:
  zen4:
    gigahertz: 5.3
    load: 4 cycles
    store: 1 cycle
    swap: 8 cycles
    cas: 8 cycles
    add: 8 cycles
    fence: 33 cycles
    pause: 65 cycles
coherence:
  home_lookup: 8.91ns
  owner_response: 3.96ns
  home_read: 74 cycles
  read_occupancy: 113 cycles
  invalidation_gap: 6.9 cycles
  hold: 0ns
  sibling_handoff: 7.55ns
  arbitration: random
  forwards_directly: false
  request_delay: 5.1 cycles
  cluster_stay: 46ns
  tenure: 0ns
  tenure_share: 0.44
  protocol: migratory
topology:
  clusters: [{link: 15.38ns}, {link: 15.38ns}]
  cores:
    - {cpus: [0, 1], cluster: 0, link: 1.69ns}
    - {cpus: [2, 3], cluster: 0, link: 1.17ns}
    - {cpus: [4, 5], cluster: 0, link: 0.76ns}
    - {cpus: [6, 7], cluster: 0, link: 1.46ns}
    - {cpus: [8, 9], cluster: 0, link: 1.26ns}
    - {cpus: [10, 11], cluster: 0, link: 0.57ns}
    - {cpus: [12, 13], cluster: 1, link: 1.66ns}
    - {cpus: [14, 15], cluster: 1, link: 1.23ns}
    - {cpus: [16, 17], cluster: 1, link: 1ns}
    - {cpus: [18, 19], cluster: 1, link: 0.77ns}
    - {cpus: [20, 21], cluster: 1, link: 1.29ns}
    - {cpus: [22, 23], cluster: 1, link: 0.75ns}
sources:
  core_types.zen4: "estimated: as many cycles as on epyc-7r13"
  core_types.zen4.gigahertz: "estimated: near its clock with all cores busy"
  core_types.zen4.swap: "sourced: InstLatx64"
  core_types.zen4.pause: "sourced: InstLatx64"
  coherence: "estimated: as on epyc-7r13"
  topology: "fitted: to ryzen-7900x.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 1.2% on held-out pairs"
  coherence.forwards_directly: "fitted: to ryzen-7900x.csv (nviennot/core-to-core-latency)"
  coherence.request_delay: "fitted: to 35 points of the zen3 family"
  coherence.home_lookup: "estimated: shortened to fit inside the fastest hand-off"
  coherence.owner_response: "estimated: shortened to fit inside the fastest hand-off"
  coherence.home_read: "fitted: to 35 points of the zen3 family"
  coherence.read_occupancy: "fitted: to 35 points of the zen3 family"
  coherence.invalidation_gap: "fitted: to 35 points of the zen3 family"
  coherence.cluster_stay: "fitted: to 35 points of the zen3 family"
  coherence.sibling_handoff: "fitted: to ryzen-7900x.csv (nviennot/core-to-core-latency)"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "fitted: to 35 points of the zen3 family"
  coherence.protocol: "fitted: to 35 points of the zen3 family"
ranges:
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  core_types.zen4.gigahertz: 0.85x..1.15x
  core_types: 0.7x..1.4x
  topology: 0.95x..1.05x
  coherence.sibling_handoff: 0.95x..1.05x
  coherence.forwards_directly: [false]
  coherence.tenure_share: 0.38..0.65
  coherence.request_delay: 4 cycles..9.2 cycles
  coherence.home_read: 65 cycles..102 cycles
  coherence.read_occupancy: 65 cycles..124 cycles
  coherence.invalidation_gap: 4.9 cycles..10 cycles
  coherence.cluster_stay: 0ns..67ns
  coherence.protocol: [mesi, migratory]
