description: The unnamed 48-CPU x86 of Arm's lockhammer results, taken as one Skylake server socket of 24 cores with SMT
architecture: x86
core_types:
  xeon:
    gigahertz: 2.5
    load: 4 cycles
    store: 1 cycle
    swap: 19 cycles
    cas: 19 cycles
    add: 19 cycles
    fence: 33 cycles
    pause: 140 cycles
coherence:
  request_delay: 14ns
  home_lookup: 1ns
  owner_response: 17ns
  home_read: 4ns
  read_occupancy: 15ns
  invalidation_gap: 1ns
  hold: 0ns
  sibling_handoff: 10ns
  arbitration: random
  forwards_directly: true
  tenure: 5ns
  cluster_stay: 400ns
topology:
  columns: 6
  rows: 4
  hop: 0.4ns
  cores_per_socket: 24
  smt: 2
  core_link: 1ns
sources:
  core_types: "estimated: as a Skylake server of 2018; the results do not name the processor"
  core_types.xeon.pause: "sourced: InstLatx64, for Skylake"
  coherence: "estimated: no published figure"
  topology: "estimated: one socket, since the cost of lockhammer's incdec_refcount takes no step between 4 and 48 threads"
  coherence.home_lookup: "fitted: to lockhammer's incdec_refcount and cas_lockref"
  coherence.owner_response: "fitted: to lockhammer's incdec_refcount and cas_lockref"
  coherence.request_delay: "fitted: to lockhammer's incdec_refcount and cas_lockref"
  coherence.read_occupancy: "fitted: to lockhammer's incdec_refcount and cas_lockref"
  coherence.arbitration: "fitted: to lockhammer's incdec_refcount and cas_lockref"
