format: 1
title: A lock of one's own, beside MCS
description: It uses a file, a bundled name, an override and an inline definition.
machine:
  name: machine
  description: Two sockets of two clusters, with SMT
  architecture: arm
  lse: true
  core_types:
    only:
      gigahertz: 2.5
      load: 4 cycles
      store: 1 cycle
      swap: 6ns
      cas: 6ns
      add: 5ns
      load_exclusive: 2ns
      store_exclusive: 3ns
      fence: 2ns
      isb: 10ns
      sb: 5ns
      yield: 1ns
      wfe_wake: 10ns
  coherence:
    home_lookup: 8ns
    owner_response: 8ns
    forwards_directly: true
    home_read: 4ns
    read_occupancy: 10ns
    invalidation_gap: 1ns
    hold: 2ns
    exclusive_hold: 12ns
    arbitration: random
    atomics_place: near
    far_occupancy: 5ns
    exclusive_fetch: shared
    sibling_handoff: 10ns
    event_stream: 100us
    request_delay: 0
  topology:
    shape: mesh
    columns: 2
    rows: 1
    hop: 1.5ns
    sockets: 2
    socket_link: 40ns
    cores_per_socket: 4
    cluster_size: 2
    smt: 2
    core_link: 3ns
    cluster_link: 9ns
    home_link: 1ns
    socket_caches: false
  sources:
    core_types: "estimated: no real machine"
    coherence: "estimated: no real machine"
    topology: "estimated: no real machine"
kernel:
  name: linux-7.0
  description: Linux 7.0, with EEVDF and lazy preemption
  scheduler: eevdf
  preempt: full
  hz: 1000
  slice_extension: 0
  extend_after_fault: true
  cond_resched_interval: 100us
  might_sleep_interval: 10us
  base_slice: 700us
  latency: 6ms
  min_granularity: 750us
  wakeup_granularity: 1ms
  scan_limit_percent: 85
  cache_hot: 500us
  balance_interval: 64ms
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
  sources:
    scheduler: "sourced: Linux 7.0, kernel/sched/fair.c"
    slice_extension: "sourced: off by default; when on, Linux grants 5 us, and at most 50 us"
    extend_after_fault: "estimated: assumed, and not confirmed in kernel/rseq.c"
    cond_resched_interval: "estimated: only long loops in the kernel have these points"
    might_sleep_interval: "estimated: one for each allocation or sleeping lock"
    base_slice: "sourced: Linux 7.0, kernel/sched/fair.c"
    scan_limit_percent: "sourced: Linux 7.0, SIS_UTIL in kernel/sched/fair.c"
    cache_hot: "sourced: Linux 7.0, the scheduler's migration cost"
    balance_interval: "estimated: Linux's interval grows with the domain"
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
workload:
  params: {hold: 100ns}
  code: |
    lock guard;
    shared total;
    loop() {
      acquire(guard);
      fetch_add(total, 1);
      work(hold);
      release(guard);
      work(random_exponential(0.5us));
    }
cpus: [0, 1, 4, 8]
threads: 4
placement: spread
home: 0
warmup: 20us
duration: 200us
watchdog: 10ms
replicas: 2
seed: 1000
start: both
events: [{at: 50us, preempt: holder, for: 5us}]
sweep: {workload.hold: [50ns, 1us]}
cases:
  own: {lock: lock, lock.spins: 10}
  eager:
    lock:
      name: lock
      description: Spins for a while, then sleeps on a futex
      params: {spins: 20, atomic: cas, patience: 30ns, polite: false, spin_hint: auto}
      code: |
        require(spins >= 0, "a count cannot be negative");
        const free = 0, held = 1, wanted = 2;
        shared state;
        shared owner = -1 beside state;
        static private tries;

        int try_once(shared word) {
          tries++;
          if (atomic == "cas") return cas(word, free, held) == free;
          return atomic == "or" && (fetch_or(word, held) & (held | wanted)) == free;
        }

        acquire() {
          int got = false;
          for (int left = spins; left > 0 && !got; left--) {
            got = load(state) == free && try_once(state);
            if (got) break;
            if (polite) pause(); else work(random(patience));
          }
          if (!got) {
            while (swap(state, wanted) != free) futex_wait(state, wanted);
          }
          store(owner, thread_id());
        }

        /* The release is the first write. */
        release() {
          if (swap(state, free) >= wanted) futex_wake(state, 1);
        }
      sources: {spins: "estimated: a few hand-offs"}
    atomics: llsc
  queue: {lock: mcs}
baseline: {case: queue}
parts:
  lock:
    lock:
      name: lock
      description: Spins for a while, then sleeps on a futex
      params: {spins: 20, atomic: cas, patience: 30ns, polite: true, spin_hint: auto}
      code: |
        require(spins >= 0, "a count cannot be negative");
        const free = 0, held = 1, wanted = 2;
        shared state;
        shared owner = -1 beside state;
        static private tries;

        int try_once(shared word) {
          tries++;
          if (atomic == "cas") return cas(word, free, held) == free;
          return atomic == "or" && (fetch_or(word, held) & (held | wanted)) == free;
        }

        acquire() {
          int got = false;
          for (int left = spins; left > 0 && !got; left--) {
            got = load(state) == free && try_once(state);
            if (got) break;
            if (polite) pause(); else work(random(patience));
          }
          if (!got) {
            while (swap(state, wanted) != free) futex_wait(state, wanted);
          }
          store(owner, thread_id());
        }

        /* The release is the first write. */
        release() {
          if (swap(state, free) >= wanted) futex_wake(state, 1);
        }
      sources: {spins: "estimated: a few hand-offs"}
    mcs:
      name: mcs
      description: A queue in which each waiter spins on a line of its own (Mellor-Crummey and Scott, 1991)
      params: {spin_hint: auto}
      code: |
        const NOBODY = -1, me = thread_id();

        shared tail = NOBODY;
        shared next[threads];  // each thread's node is one line
        shared waiting[threads] beside next;

        acquire() {
          store(next[me], NOBODY);
          int predecessor = swap(tail, me);
          if (predecessor == NOBODY) return;
          store(waiting[me], true);
          store(next[predecessor], me);
          while (load(waiting[me])) pause();
        }

        release() {
          int successor = load(next[me]);
          if (successor == NOBODY) {
            if (cas(tail, me, NOBODY) == me) return;
            // Someone has joined the queue, but has not linked itself in yet.
            while ((successor = load(next[me])) == NOBODY) pause();
          }
          store(waiting[successor], false);
        }
