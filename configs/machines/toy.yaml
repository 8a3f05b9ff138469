description: Four Arm cores and one home, in round numbers, for lessons and tests
architecture: arm
lse: true
generic_entry: true  # a toy has every feature of the kernel
core_types:
  toy:
    gigahertz: 1
    load: 1ns
    store: 1ns
    swap: 5ns
    cas: 5ns
    add: 5ns
    load_exclusive: 2ns
    store_exclusive: 3ns
    fence: 2ns
    isb: 10ns
    sb: 5ns
    yield: 1ns
    wfe_wake: 10ns
    loop_pass: 0
    store_buffer: 0
    misses_in_flight: 1
coherence:
  home_lookup: 5ns
  owner_response: 5ns
  home_read: 5ns
  read_occupancy: 10ns
  invalidation_gap: 0
  tenure: 0
  noise: 0
  hold: 0
  exclusive_hold: 10ns
  far_occupancy: 5ns
  sibling_handoff: 10ns
topology:
  cores_per_socket: 4
  core_link: 10ns
sources:
  core_types: "estimated: round numbers that describe no real machine"
  coherence: "estimated: round numbers that describe no real machine"
  topology: "estimated: round numbers that describe no real machine"
ranges:
  core_types: 0.7x..1.4x
  core_types.toy.wfe_wake: 5ns..50ns
  coherence.home_lookup: 0.7x..1.4x
  coherence.owner_response: 0.7x..1.4x
  coherence.home_read: 0.5x..4x
  coherence.read_occupancy: 0.5x..3x
  coherence.exclusive_hold: 5ns..20ns
  coherence.far_occupancy: 0.5x..2x
  coherence.sibling_handoff: 0.7x..1.4x
  topology: 0.7x..1.4x
