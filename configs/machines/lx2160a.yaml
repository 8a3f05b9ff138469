description: NXP LX2160A, 16 Cortex-A72 cores in pairs, without LSE
family: cortex-a72
architecture: arm
lse: false
core_types:
  cortex-a72:
    gigahertz: 2
    load: 4 cycles
    store: 11ns
    relaxed_store: 1 cycle
    load_exclusive: 8 cycles
    store_exclusive: 12 cycles
    fence: 12 cycles
    isb: 13ns
    yield: 1 cycle
    wfe_wake: 20ns
coherence:
  home_lookup: 10ns
  owner_response: 10ns
  home_read: 50 cycles
  read_occupancy: 9 cycles
  invalidation_gap: 3.2 cycles
  hold: 0ns
  exclusive_hold: 10ns
  arbitration: random
  exclusive_fetch: shared
  forwards_directly: true
  request_delay: 28 cycles
  cluster_stay: 29ns
  tenure: 0ns
  tenure_share: 0.15
  protocol: mesi
topology:
  clusters:
    - {link: 23.33ns}
    - {link: 24.79ns}
    - {link: 24.84ns}
    - {link: 24.83ns}
    - {link: 23.49ns}
    - {link: 24.75ns}
    - {link: 24.59ns}
    - {link: 24.72ns}
  cores:
    - {cpus: [0], cluster: 0, link: 3.46ns}
    - {cpus: [1], cluster: 0, link: 2.12ns}
    - {cpus: [2], cluster: 1, link: 2.35ns}
    - {cpus: [3], cluster: 1, link: 1.7ns}
    - {cpus: [4], cluster: 2, link: 1.79ns}
    - {cpus: [5], cluster: 2, link: 2.26ns}
    - {cpus: [6], cluster: 3, link: 2.23ns}
    - {cpus: [7], cluster: 3, link: 1.82ns}
    - {cpus: [8], cluster: 4, link: 2.44ns}
    - {cpus: [9], cluster: 4, link: 1.6ns}
    - {cpus: [10], cluster: 5, link: 2.98ns}
    - {cpus: [11], cluster: 5, link: 2.61ns}
    - {cpus: [12], cluster: 6, link: 1.94ns}
    - {cpus: [13], cluster: 6, link: 2.11ns}
    - {cpus: [14], cluster: 7, link: 1.97ns}
    - {cpus: [15], cluster: 7, link: 2.08ns}
sources:
  core_types.cortex-a72: "estimated: as on graviton1"
  core_types.cortex-a72.gigahertz: "sourced: wtarreau/atomic-tests"
  core_types.cortex-a72.relaxed_store: "estimated: a plain store, of which a core retires one a cycle"
  coherence: "estimated: as on graviton1"
  topology: "fitted: to lx2160a.csv (nviennot/core-to-core-latency), whose line is at home 0; median error 1.5% on held-out pairs"
  coherence.forwards_directly: "fitted: to lx2160a.csv (nviennot/core-to-core-latency)"
  coherence.request_delay: "fitted: to 65 points of the cortex-a72 family"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.home_read: "fitted: to 65 points of the cortex-a72 family"
  coherence.read_occupancy: "fitted: to 65 points of the cortex-a72 family"
  coherence.invalidation_gap: "fitted: to 65 points of the cortex-a72 family"
  coherence.cluster_stay: "fitted: to 65 points of the cortex-a72 family"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "fitted: to 65 points of the cortex-a72 family"
  coherence.protocol: "fitted: to 65 points of the cortex-a72 family"
ranges:
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  topology: 0.95x..1.05x
  coherence.forwards_directly: [true]
  core_types: 0.7x..1.4x
  core_types.cortex-a72.wfe_wake: 5ns..50ns
  coherence.exclusive_hold: 5ns..20ns
  coherence.exclusive_fetch: [unique, shared]
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure_share: 0.06..1.19
  coherence.request_delay: 0.96 cycles..40 cycles
  coherence.home_read: 25 cycles..83 cycles
  coherence.read_occupancy: 2.1 cycles..124 cycles
  coherence.invalidation_gap: 2.8 cycles..11 cycles
  coherence.cluster_stay: 5.8ns..92ns
  coherence.protocol: [mesi]
