description: AWS Graviton, 16 Cortex-A72 cores in four clusters, without LSE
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
  home_read: 28ns
  read_occupancy: 6ns
  invalidation_gap: 1.5ns
  hold: 0ns
  exclusive_hold: 10ns
  arbitration: random
  exclusive_fetch: shared
  tenure: 2ns
  request_delay: 10ns
  cluster_stay: 200ns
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
  coherence.home_lookup: "fitted: to 30 points of the cortex-a72 family"
  coherence.owner_response: "fitted: the rest of its sum with coherence.home_lookup"
  coherence.read_occupancy: "fitted: to 30 points of the cortex-a72 family"
  coherence.arbitration: "fitted: to 30 points of the cortex-a72 family"
  coherence.exclusive_fetch: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  topology.cluster_link: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  core_types.cortex-a72.store: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  coherence.tenure: "fitted: to 30 points of the cortex-a72 family"
  coherence.request_delay: "fitted: to 30 points of the cortex-a72 family"
  coherence.home_read: "fitted: to 30 points of the cortex-a72 family"
  coherence.invalidation_gap: "fitted: to 30 points of the cortex-a72 family"
  coherence.cluster_stay: "fitted: to 30 points of the cortex-a72 family"
ranges:
  core_types: 0.7x..1.4x
  core_types.cortex-a72.wfe_wake: 5ns..50ns
  coherence.exclusive_hold: 5ns..20ns
  coherence.exclusive_fetch: [unique, shared]
  topology: 0.7x..1.4x
  coherence.tenure: 1ns..12ns
  coherence.request_delay: 8ns..18ns
  coherence.home_lookup: 2ns..11ns
  coherence.owner_response: 0.9x..1.1x
  coherence.home_read: 0ns..35ns
  coherence.read_occupancy: 4ns..35ns
  coherence.invalidation_gap: 0.5ns..2ns
  coherence.cluster_stay: 0ns..300ns
  coherence.arbitration: [random]
