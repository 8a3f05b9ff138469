format: 1
title: Saved parts, in shards
machine:
  name: machine
  description: Apple M1, four efficiency and four performance cores
  architecture: arm
  lse: true
  core_types:
    performance:
      gigahertz: 3.2
      load: 3 cycles
      store: 1 cycle
      swap: 18 cycles
      cas: 21 cycles
      add: 18 cycles
      load_exclusive: 8 cycles
      store_exclusive: 12 cycles
      fence: 3 cycles
      isb: 28 cycles
      sb: 28 cycles
      yield: 1 cycle
      wfe_wake: 20ns
    efficiency:
      gigahertz: 2.1
      load: 3 cycles
      store: 6 cycles
      swap: 24 cycles
      cas: 24 cycles
      add: 24 cycles
      load_exclusive: 8 cycles
      store_exclusive: 16 cycles
      fence: 3 cycles
      isb: 25 cycles
      sb: 25 cycles
      yield: 1 cycle
      wfe_wake: 20ns
  coherence:
    home_lookup: 16ns
    owner_response: 6ns
    home_read: 2ns
    read_occupancy: 5ns
    invalidation_gap: 0.5ns
    hold: 26ns
    exclusive_hold: 10ns
    far_occupancy: 4ns
    arbitration: first-come
    atomics_place: near
    exclusive_fetch: unique
    forwards_directly: true
    request_delay: 0
    sibling_handoff: 0
    event_stream: 100us
  topology:
    clusters: [{link: 23.6ns}, {link: 23.6ns}]
    cores:
      - {cpus: [0], type: efficiency, cluster: 0, link: 5.66ns}
      - {cpus: [1], type: efficiency, cluster: 0, link: 5.84ns}
      - {cpus: [2], type: efficiency, cluster: 0, link: 5.66ns}
      - {cpus: [3], type: efficiency, cluster: 0, link: 5.84ns}
      - {cpus: [4], type: performance, cluster: 1, link: 4.83ns}
      - {cpus: [5], type: performance, cluster: 1, link: 4ns}
      - {cpus: [6], type: performance, cluster: 1, link: 4.12ns}
      - {cpus: [7], type: performance, cluster: 1, link: 4.73ns}
    shape: mesh
    columns: 1
    rows: 1
    hop: 0
    sockets: 1
    socket_link: 0
    socket_caches: false
    home_link: 0
  sources:
    core_types.performance: "estimated: typical of such a core"
    core_types.performance.gigahertz: "sourced: Jiajie Chen's microarchitecture notes"
    core_types.performance.load: "sourced: Jiajie Chen's microarchitecture notes"
    core_types.performance.store: "sourced: dougallj/applecpu"
    core_types.performance.swap: "sourced: dougallj/applecpu"
    core_types.performance.cas: "sourced: dougallj/applecpu"
    core_types.performance.fence: "sourced: dougallj/applecpu"
    core_types.performance.isb: "sourced: dougallj/applecpu"
    core_types.efficiency: "estimated: typical of such a core"
    core_types.efficiency.gigahertz: "sourced: Jiajie Chen's microarchitecture notes"
    core_types.efficiency.load: "sourced: Jiajie Chen's microarchitecture notes"
    core_types.efficiency.store: "sourced: dougallj/applecpu"
    core_types.efficiency.swap: "sourced: dougallj/applecpu"
    core_types.efficiency.cas: "sourced: dougallj/applecpu"
    core_types.efficiency.isb: "sourced: dougallj/applecpu"
    coherence: "estimated: no published figure; in proportion to the hand-off"
    topology: "fitted: to apple-m1pro-10c.hydroo.txt cut to four and four cores (a square matrix), whose line is at home 0; median error 3.0% on held-out pairs"
    coherence.forwards_directly: "fitted: to apple-m1pro-10c.hydroo.txt cut to four and four cores (a square matrix)"
    coherence.owner_response: "fitted: to Tom Lane's runs with 1 and 4 clients on the M1; its sum with coherence.home_lookup is kept"
    coherence.home_lookup: "fitted: to Tom Lane's runs with 1 and 4 clients on the M1"
    coherence.hold: "fitted: to Tom Lane's runs with 1 and 4 clients on the M1"
kernel:
  name: kernel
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
  futex_misses: 4
  sources:
    scheduler: "sourced: Linux 7.0, kernel/sched/fair.c"
    preempt: "sourced: commit 7dadeaa6e851 leaves arm64 and x86 only full and lazy"
    hz: "sourced: the upstream default; Amazon Linux 2023 uses 100"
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
    futex_misses: "estimated: the count of waiters, the lock, the word or the list, and the unlock"
workload:
  name: workload
  description: Take one lock, write some lines, hold it, release it, and think
  params: {hold: 100ns, think: 1us, lines: 1, shares_line: false, distribution: fixed}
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
    hold: "estimated: a short update"
    think: "estimated: short enough that about ten threads saturate the lock"
    lines: "estimated: one small structure"
    shares_line: "estimated: a padded lock"
    distribution: "estimated: as in most microbenchmarks"
cpus: all
threads: 3
placement: unpinned
atomics: lse
warmup: 20us
duration: 100us
replicas: 2
seed: 1
start: both
cases:
  saved: {lock: lock}
  queue: {lock: mcs}
  open: {lock: {params: {spin_hint: auto}, code: "acquire() {} release() {}"}}
baseline: {case: queue}
parts:
  lock:
    lock:
      name: lock
      description: PostgreSQL's spinlock (s_lock.c); it spins for an adaptive count, then sleeps for ever longer
      params: {test_first: false, atomic: swap, min_spins: 10, max_spins: 1000, spin_hint: auto}
      code: |
        require(min_spins <= max_spins, "min_spins cannot be above max_spins");
        const MIN_DELAY = 1ms, MAX_DELAY = 1s, MAX_DELAYS = 1000;

        shared word;
        static private spins_per_delay = min(max(100, min_spins), max_spins);  // one for all of a backend's locks

        int is_taken() {
          if (atomic == "swap") return swap(word, 1) != 0;
          if (atomic == "cas") return cas(word, 0, 1) != 0;
        }

        acquire() {
          if (!is_taken()) return;

          int spins = 0, delays = 0, delay = MIN_DELAY;
          while ((test_first && load(word) != 0) || is_taken()) {
            pause();
            if (++spins >= spins_per_delay) {
              if (++delays > MAX_DELAYS) panic("stuck spinlock");
              sleep(delay);
              delay += random(delay / 1us + 1) * 1us;
              if (delay > MAX_DELAY) delay = MIN_DELAY;
              spins = 0;
            }
          }

          if (delays == 0) spins_per_delay = min(spins_per_delay + 100, max_spins);
          else spins_per_delay = max(spins_per_delay - 1, min_spins);
        }

        release() { store(word, 0); }
      sources:
        test_first: "sourced: TAS_SPIN for AArch64 in s_lock.h, up to PostgreSQL 17.10"
        atomic: "sourced: s_lock.h; cas is the patch in 'Improving spin-lock implementation on ARM.' (Krunal Bauskar, 2020)"
        min_spins: "sourced: s_lock.c"
        max_spins: "sourced: s_lock.c"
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
