description: AWS Graviton, 16 Cortex-A72 cores in four clusters, without LSE
family: cortex-a72
architecture: arm
lse: false
core_types:
  cortex-a72:
    gigahertz: 2.3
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
  request_delay: 28 cycles
  cluster_stay: 29ns
  tenure: 0ns
  tenure_share: 0.15
  protocol: mesi
topology:
  shape: ring
  stops: 4
  hop: 3ns
  cores_per_socket: 16
  cluster_size: 4
  core_link: 3ns
  cluster_link: 5ns
sources:
  core_types.cortex-a72: "estimated: typical of such a core"
  core_types.cortex-a72.gigahertz: "sourced: aws/aws-graviton-getting-started"
  core_types.cortex-a72.isb: "sourced: rust-lang/rust#84725"
  core_types.cortex-a72.relaxed_store: "estimated: a plain store, of which a core retires one a cycle"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "estimated: no matrix is published"
  topology.cores_per_socket: "sourced: aws/aws-graviton-getting-started"
  coherence.home_lookup: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.owner_response: "estimated: a matrix shows only the sum of home_lookup and owner_response"
  coherence.read_occupancy: "fitted: to 65 points of the cortex-a72 family"
  coherence.exclusive_fetch: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  topology.cluster_link: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  core_types.cortex-a72.store: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  coherence.request_delay: "fitted: to 65 points of the cortex-a72 family"
  coherence.home_read: "fitted: to 65 points of the cortex-a72 family"
  coherence.invalidation_gap: "fitted: to 65 points of the cortex-a72 family"
  coherence.cluster_stay: "fitted: to 65 points of the cortex-a72 family"
  coherence.arbitration: "estimated: contended curves fit it better than first-come"
  coherence.tenure: "estimated: fits give it next to nothing beside tenure_share"
  coherence.tenure_share: "fitted: to 65 points of the cortex-a72 family"
  coherence.protocol: "fitted: to 65 points of the cortex-a72 family"
ranges:
  coherence.tenure: 0ns..3ns
  coherence.arbitration: [first-come, random]
  core_types: 0.7x..1.4x
  core_types.cortex-a72.wfe_wake: 5ns..50ns
  coherence.exclusive_hold: 5ns..20ns
  coherence.exclusive_fetch: [unique, shared]
  topology: 0.7x..1.4x
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.9x..1.1x
  coherence.tenure_share: 0.06..1.19
  coherence.request_delay: 0.96 cycles..40 cycles
  coherence.home_read: 25 cycles..83 cycles
  coherence.read_occupancy: 2.1 cycles..124 cycles
  coherence.invalidation_gap: 2.8 cycles..11 cycles
  coherence.cluster_stay: 5.8ns..92ns
  coherence.protocol: [mesi]
