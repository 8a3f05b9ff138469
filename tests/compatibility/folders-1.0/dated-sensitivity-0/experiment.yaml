format: 1
title: What later versions refuse, or count otherwise
machine:
  name: toy
  description: Four Arm cores and one home, in round numbers, for lessons and tests
  architecture: arm
  lse: true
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
      release: 0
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
    request_delay: 0
    cluster_stay: 0
    event_stream: 100us
    protocol: mesi
    arbitration: first-come
    atomics_place: near
    exclusive_fetch: unique
    forwards_directly: true
  topology:
    cores_per_socket: 4
    core_link: 10ns
    shape: mesh
    columns: 1
    rows: 1
    hop: 0
    sockets: 1
    socket_link: 0
    socket_caches: false
    home_link: 0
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
kernel:
  name: linux-7.0
  description: Linux 7.0, with EEVDF and lazy preemption
  scheduler: eevdf
  preempt: lazy
  hz: 250
  slice_extension: 0
  extend_after_fault: true
  cond_resched_interval: 100us
  might_sleep_interval: 10us
  base_slice: 700us
  latency: 6ms
  min_granularity: 750us
  wakeup_granularity: 1ms
  delayed_dequeue: true
  scan_limit_percent: 85
  cache_hot: 500us
  balance_interval: 64ms
  idle_balance_cost: 20us
  balances_before_hot: 2
  cpu_quota: 0
  cpu_period: 100ms
  timer_slack: 50us
  device_interrupt_hz: 100
  io_interrupt_percent: 0
  syscall: 300ns
  page_fault: 1.5us
  context_switch: 2us
  migration: 2us
  wake_up: 1us
  idle_exit: 5us
  ipi_latency: 1us
  interrupt: 1us
  tick: 3us
  device_interrupt: 5us
  futex_misses: 4
  sources:
    scheduler: "sourced: Linux 7.0, kernel/sched/fair.c"
    preempt: "sourced: commit 7dadeaa6e851 leaves arm64 and x86 only full and lazy"
    hz: "sourced: the upstream default; Amazon Linux 2023 uses 100"
    slice_extension: "sourced: off by default; when on, Linux grants 5 us, and at most 50 us"
    extend_after_fault: "sourced: on x86 a fault enters by the interrupt path, which can grant (Linux 7.0, arch/x86/mm/fault.c)"
    cond_resched_interval: "estimated: only long loops in the kernel have these points"
    might_sleep_interval: "estimated: one for each allocation or sleeping lock"
    base_slice: "sourced: Linux 7.0, kernel/sched/fair.c"
    delayed_dequeue: "sourced: Linux 7.0, kernel/sched/features.h"
    scan_limit_percent: "sourced: Linux 7.0, SIS_UTIL in kernel/sched/fair.c"
    cache_hot: "sourced: Linux 7.0, the scheduler's migration cost"
    balance_interval: "estimated: Linux's interval grows with the domain"
    idle_balance_cost: "estimated: Linux uses the longest that a recent balance took"
    balances_before_hot: "sourced: more than cache_nice_tries, which is 1 in a cache domain (kernel/sched/topology.c)"
    cpu_period: "sourced: the default of a cgroup's cpu.max"
    timer_slack: "sourced: the default for a process"
    device_interrupt_hz: "estimated: a server with light disk and network traffic"
    io_interrupt_percent: "estimated: clients on the same machine, which wake a server from their own system calls"
    syscall: "estimated: half of an empty futex wake on a busy x86 VM (0.6 to 0.8 us)"
    page_fault: "estimated: 0.5 to 2 us on bare metal"
    context_switch: "estimated: 1 to 3.5 us between processes"
    migration: "estimated: as much again as a switch"
    wake_up: "estimated: a few cache misses on another CPU's run queue"
    idle_exit: "estimated: the low end of 5 to 50 us, for a shallow idle state"
    ipi_latency: "estimated: with `interrupt`, an IPI takes 1 to 3 us"
    interrupt: "estimated: see ipi_latency"
    tick: "estimated: an interrupt, and the scheduler's accounting"
    device_interrupt: "estimated: a handler and its softirq"
    futex_misses: "estimated: the count of waiters, the lock, the word or the list, and the unlock"
  ranges:
    cond_resched_interval: 50us..1ms
    might_sleep_interval: 2us..50us
    balance_interval: 16ms..256ms
    idle_balance_cost: 5us..100us
    device_interrupt_hz: 10..1000
    io_interrupt_percent: 0..100
    tick: 1us..6us
    device_interrupt: 2us..10us
    syscall: 100ns..700ns
    page_fault: 0.5us..4us
    context_switch: 1us..3.5us
    migration: 1us..4us
    wake_up: 0.5us..2us
    idle_exit: 2us..50us
    ipi_latency: 0.5us..2us
    interrupt: 0.5us..2us
    futex_misses: 3..6
lock:
  params: {step: 40ns, spin_hint: auto}
  code: |
    include "waiting.yaml";
    shared word;
    acquire() { while (swap(word, 1) != 0) nap(step); }
    release() { store(word, 0); }
workload:
  name: critical-section
  description: Take one lock, write some lines, hold it, release it, and think
  params: {hold: 50ns, think: 1us, lines: 1, shares_line: false, distribution: fixed}
  code: |
    require(lines >= 0, "a count cannot be negative");
    const on_lock_line = shares_line && lines > 0, other_lines = lines - on_lock_line;

    lock guard;
    if (on_lock_line) shared neighbour beside guard;
    shared data[other_lines];

    spend(int time) {
      if (distribution == "fixed") work(time);
      if (distribution == "exponential") work(random_exponential(time));
    }

    loop() {
      acquire(guard);
      if (on_lock_line) store(neighbour, thread_id());
      for (int i = 0; i < other_lines; i++) store(data[i], thread_id());
      spend(hold);
      release(guard);
      spend(think);
    }
  sources:
    think: "estimated: short enough that about ten threads saturate the lock"
    lines: "estimated: one small structure"
    shares_line: "estimated: a padded lock"
    distribution: "estimated: as in most microbenchmarks"
    hold: fitted to nothing
  ranges:
    think: 500ns..2us
    lines: 1..2
    shares_line: [false, true]
    distribution: [fixed, exponential]
cpus: all
placement: unpinned
atomics: lse
warmup: 5us
duration: 40us
replicas: 1
seed: 1
start: both
sweep: {threads: [2, 3]}
parts:
  lock:
    waiting.yaml:
      name: waiting
      params: {spin_hint: auto}
      code: |
        nap(int time) { work(time + 700); }
