description: Intel Core i7-6700HQ, four Skylake cores with SMT
architecture: x86
core_types:
  skylake:
    gigahertz: 2.6
    load: 4 cycles
    store: 1 cycle
    swap: 18 cycles
    cas: 18 cycles
    add: 18 cycles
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
  sibling_handoff: 10.66ns
  arbitration: random
  forwards_directly: true
  tenure: 5ns
  cluster_stay: 400ns
topology:
  cores:
    - {cpus: [0, 1], link: 3.28ns}
    - {cpus: [2, 3], link: 3.26ns}
    - {cpus: [4, 5], link: 3.02ns}
    - {cpus: [6, 7], link: 2.71ns}
sources:
  core_types.skylake: "estimated: typical of such a core"
  core_types.skylake.gigahertz: "sourced: travisdowns/concurrency-hierarchy-bench"
  core_types.skylake.swap: "sourced: InstLatx64"
  core_types.skylake.cas: "estimated: as XCHG"
  core_types.skylake.add: "estimated: as XCHG"
  core_types.skylake.pause: "sourced: InstLatx64"
  coherence: "estimated: no published figure; in proportion to the hand-off"
  topology: "fitted: to skylake-i7-6700k.csv scaled to 2.6 GHz (nviennot/core-to-core-latency), whose line is at home 0; median error 3.6% on held-out pairs"
  coherence.forwards_directly: "fitted: to skylake-i7-6700k.csv scaled to 2.6 GHz (nviennot/core-to-core-latency)"
  coherence.sibling_handoff: "fitted: to skylake-i7-6700k.csv scaled to 2.6 GHz (nviennot/core-to-core-latency)"
  coherence.owner_response: "fitted: to Travis Downs's atomic_add, cas_add and pure_spin on Skylake; its sum with coherence.home_lookup is kept"
  coherence.home_lookup: "fitted: to Travis Downs's atomic_add, cas_add and pure_spin on Skylake"
  coherence.request_delay: "fitted: to Travis Downs's atomic_add, cas_add and pure_spin on Skylake"
  coherence.read_occupancy: "fitted: to Travis Downs's atomic_add, cas_add and pure_spin on Skylake"
  coherence.arbitration: "fitted: to Travis Downs's atomic_add, cas_add and pure_spin on Skylake"
