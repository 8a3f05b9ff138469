format: 1
cpus: all
threads: 2
placement: compact
atomics: lse
warmup: 2us
duration: 20us
replicas: 1
seed: 1
start: both
cases: {usual: {}, named: {machine: toy, kernel: bare, lock: tas, workload: locked-read}}
parts:
  machine:
    toy:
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
    bare:
      name: bare
      description: No ticks or interrupts, and at most one thread per CPU
      scheduler: bare
      preempt: none
      hz: 0
      slice_extension: 0
      extend_after_fault: true
      cond_resched_interval: 100us
      might_sleep_interval: 10us
      base_slice: 700us
      latency: 6ms
      min_granularity: 750us
      wakeup_granularity: 1ms
      delayed_dequeue: false
      scan_limit_percent: 85
      cache_hot: 500us
      balance_interval: 64ms
      idle_balance_cost: 0
      balances_before_hot: 0
      cpu_quota: unlimited
      cpu_period: 100ms
      timer_slack: 0
      device_interrupt_hz: 0
      io_interrupt_percent: 0
      syscall: 1us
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
        page_fault: "estimated: 0.5 to 2 us on bare metal"
        context_switch: "estimated: 1 to 3.5 us between processes"
        migration: "estimated: as much again as a switch"
        wake_up: "estimated: a few cache misses on another CPU's run queue"
        idle_exit: "estimated: the low end of 5 to 50 us, for a shallow idle state"
        ipi_latency: "estimated: with `interrupt`, an IPI takes 1 to 3 us"
        interrupt: "estimated: see ipi_latency"
        futex_misses: "estimated: the count of waiters, the lock, the word or the list, and the unlock"
      ranges:
        page_fault: 0.5us..4us
        context_switch: 1us..3.5us
        migration: 1us..4us
        wake_up: 0.5us..2us
        idle_exit: 2us..50us
        ipi_latency: 0.5us..2us
        interrupt: 0.5us..2us
        futex_misses: 3..6
  lock:
    tas:
      name: tas
      description: Test-and-set; every try is a swap, so every waiter keeps taking the line
      params: {spin_hint: auto}
      code: |
        shared word;

        acquire() {
          while (swap(word, 1, "acquire") != 0) pause();
        }

        int try_acquire() { return swap(word, 1, "acquire") == 0; }

        release() { store(word, 0, "release"); }
  workload:
    locked-read:
      name: locked-read
      description: Read one word under the lock, over and over (Tom Lane's test of PostgreSQL's spinlock)
      params: {call_time: 2.5ns}
      code: |
        lock guard;
        shared value;  // in XLogCtlData it is lines away from its lock, and nothing writes it

        loop() {
          acquire(guard);
          load(value, "relaxed");
          release(guard);
          work(random_exponential(call_time));
        }
      sources: {call_time: "fitted: to Tom Lane's runs with 1 and 4 clients on the M1"}
      ranges: {call_time: 1ns..4ns}
