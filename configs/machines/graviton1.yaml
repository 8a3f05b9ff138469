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
  home_lookup: 7ns
  owner_response: 13ns
  home_read: 12ns
  read_occupancy: 22ns
  invalidation_gap: 0.5ns
  hold: 0ns
  exclusive_hold: 10ns
  arbitration: first-come
  exclusive_fetch: shared
  tenure: 16ns
  request_delay: 14ns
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
  coherence.home_lookup: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  coherence.owner_response: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  coherence.read_occupancy: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  coherence.arbitration: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  coherence.exclusive_fetch: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  topology.cluster_link: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
  core_types.cortex-a72.store: "fitted: to Travis Downs's atomic_add and pure_spin on Graviton1"
