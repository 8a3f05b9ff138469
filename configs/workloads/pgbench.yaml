description: One transaction of pgbench against PostgreSQL 13 to 18, with the shared words that the server touches
defaults:
  kernel: linux-6.1
  lock: {use: postgres, version: workload.version}
  threads: 256
header:
  - workload.version
  - workload.script
  - workload.clients
  - workload.phase
  - workload.shared_buffers_gb
  - workload.data_gb
  - workload.prewarmed
  - workload.huge_pages
  - kernel.cpu_quota
params:
  # The deployment.
  version: 17               # or with its minor release, such as 17.12; it chooses the spinlock
  script: select-only       # or simple-update, or tpcb-like
  protocol: prepared        # or simple, which parses and plans every statement
  clients: local            # or remote
  client_cpus: 0            # CPUs that pgbench has to itself; with 0, a local one shares the server's
  clients_per_backend: 1    # above 1, a pooler lets so many clients take turns at one backend
  phase: cached             # every page has a buffer; or cold, while the freelist lasts; or warm, once it is empty
  shared_buffers_gb: 95
  data_gb: 124              # the table of accounts, with its index
  prewarmed: 0.0            # the share of the pool that is already filled when the cold phase starts
  huge_pages: false
  stat_statements: false    # pg_stat_statements is loaded, as track_planning implies
  track_planning: false     # it counts planning too
  folio_slowdown: false     # the kernel is slow to allocate folios for buffered writes
  # What follows from it, unless it is set.
  buffer_misses: auto       # the chance that a transaction needs a buffer
  small_page_faults: auto   # the chance that a pop faults with the lock held, without huge pages
  cpu_time: auto            # of a whole transaction, a local pgbench's share included; it replaces the fitted times
  client_time: auto         # pgbench's CPU time for each statement
  # Times.
  select_time: 68us         # the server's CPU time for a prepared SELECT; its other times are multiples of it
  slowdown_before_17: 2.3   # multiplies the CPU times of the scripts that write, unless all is cached
  share_before_pop: 0.15    # of a simple-update's CPU time, from the last fault before a pop to that pop
  paging_time: 150us        # in the kernel, for each transaction that writes, unless all is cached
  folio_time: 540us         # more of that, with folio_slowdown
  fault_time: 10us          # a read fault on shared memory, which maps 16 small pages
  round_trip: 20us          # the mean wait for each statement, beyond pgbench's CPU time
  network_time: 100us       # more of that wait, for a remote client
  flush_time: 100us         # one write of the WAL to disk
  scan_time: 210ns          # for each backend, in a snapshot of version 13 while others write
  locked_time: 30ns         # under one of the WAL's spinlocks, apart from the misses that are simulated
sources:
  version: "sourced: the sources of PostgreSQL 13, 15, 17 and 18"
  script: "sourced: pgbench's built-in scripts"
  protocol: "sourced: pgbench's -M"
  clients: "sourced: pgbench usually runs beside the server"
  client_cpus: "sourced: it is seldom pinned"
  clients_per_backend: "sourced: PostgreSQL has no pooler of its own"
  phase: "sourced: most published runs had their data in memory"
  shared_buffers_gb: "sourced: Salvatore Dipietro's runs on pgsql-hackers, 2026-09-15"
  data_gb: "sourced: scale 8470, as in those runs"
  prewarmed: "sourced: nothing is prewarmed by default"
  huge_pages: "sourced: off unless the host has reserved some"
  stat_statements: "sourced: not loaded by default"
  track_planning: "sourced: off by default"
  folio_slowdown: "sourced: kernels from 6.5 have it on XFS, unless patched; off isolates the spinlock"
  buffer_misses: "sourced: follows from the two sizes, since pgbench picks accounts at random"
  small_page_faults: "sourced: follows from what each backend has mapped"
  cpu_time: "sourced: follows from select_time, in the proportions that PostgreSQL 15 had on an AMD EPYC"
  client_time: "sourced: half of select_time, as on the same EPYC"
  select_time: "fitted: to Nathan Bossart's 549,463 tps with TTAS on Graviton4"
  slowdown_before_17: "fitted: to Salvatore Dipietro's 80,858 tps for version 15 with TTAS on Linux 6.1; why it is lower is unknown"
  share_before_pop: "estimated: nearly all of the UPDATE; with 0.01, version 15 does not stay collapsed as it really did"
  paging_time: "fitted: to Salvatore Dipietro's 150,794 tps for version 17 with TTAS on Linux 6.1"
  folio_time: "fitted: to Salvatore Dipietro's 81,487 tps for version 17 with TTAS on Linux 7.2 without the folio fix"
  fault_time: "estimated: 7 to 13 us on a busy x86 VM"
  round_trip: "estimated: pgbench on the same machine"
  network_time: "estimated: a network within one zone"
  flush_time: "estimated: an NVMe disk"
  scan_time: "fitted: to Krunal Bauskar's 33,170 tps for version 13 with CAS and 1,024 clients; cache misses explain less"
  locked_time: "estimated: a mispredicted branch, the barrier that GCC adds to the swap, and a few instructions"
ranges:
  select_time: 35us..100us
  slowdown_before_17: 1..2.5
  share_before_pop: 0.01..0.17
  paging_time: 0.5x..1.5x
  folio_time: 0.8x..1.25x
  fault_time: 3us..13us
  round_trip: 10us..200us
  network_time: 50us..300us
  flush_time: 30us..1ms
  scan_time: 10ns..250ns
  locked_time: 10ns..100ns
code: |
  require(version >= 13 && version < 19, "the versions modelled are 13 to 18");
  require(script == "select-only" || script == "simple-update" || script == "update" || script == "tpcb-like",
          "a script is select-only, simple-update or tpcb-like");
  require(protocol == "prepared" || protocol == "simple", "a protocol is prepared or simple");
  require(share_before_pop >= 0 && share_before_pop <= 1, "a share is from 0 to 1");

  // In this order, the primary lock is the hottest spinlock that the run has.
  include "pg-statistics";
  include "pg-freelist";
  include "pg-wal";
  include "pg-transactions";
  include "pg-index-root";
  include "pg-clients";

  // CPU times, as multiples of a SELECT's. They were measured with PostgreSQL 15.
  const WRITE = 1.1, BEGIN_OR_END = 0.4, PLAN = 1.0, CLIENT = 0.5;
  const SIMPLE_UPDATE = 2 * BEGIN_OR_END + 2 * WRITE + 1 + 5 * CLIENT;
  const writes = script == "select-only" ? 0 : script == "tpcb-like" ? 4 : 2;
  const statements = writes > 0 ? writes + 3 : 1;
  const transaction = 1 + writes * WRITE + (writes > 0 ? 2 * BEGIN_OR_END : 0) +
                      (protocol == "simple" ? (writes + 1) * PLAN : 0) +
                      (clients == "local" && client_cpus == 0 ? statements * CLIENT : 0);
  const is_paging = writes > 0 && phase != "cached";
  const select_cpu = cpu_time != "auto" ? cpu_time / transaction
                     : is_paging && version < 17 ? select_time * slowdown_before_17 : select_time;
  const client_cpu = client_time != "auto" ? client_time : CLIENT * select_cpu;
  const before_pop = share_before_pop * SIMPLE_UPDATE * select_cpu;
  const kernel_time = (is_paging && cpu_time == "auto" ? paging_time : 0) + (folio_slowdown ? folio_time : 0);
  const READ_TIME = 5us;  // copying a page from the kernel's cache

  // The window is a moment of a long run, by when a backend has had many waits that needed no sleep.
  setup() {
    for (int wait = 0; wait < 9; wait++) {
      if (counts_statements) count_short_wait(entry);
      else if (phase != "cached") count_short_wait(buffer_strategy_lock);
      else if (writes > 0) count_short_wait(info_lck);
    }
  }

  // Receives a statement, and runs it.
  run_statement(int time, int finds_account) {
    await_client(client_cpu);
    compute(time / 4);
    take_snapshot();
    if (protocol == "simple") {
      if (counts_statements) note_parsing();
      compute(PLAN * select_cpu);
      if (track_planning) add_to_entry();
    }
    compute(time / 4);
    take_snapshot();
    compute(time / 4);
    if (finds_account) search_root();
    compute(time / 4);
  }

  // A transaction's first look at its account. With small pages, the backend faults on its way there.
  read_account(int time) {
    const faults = phase != "cached" && !huge_pages;
    const after_fault = faults ? min(before_pop, time) : 0;
    run_statement(time - after_fault, true);
    if (faults) page_fault(fault_time);
    compute(after_fault);
    if (needs_buffer()) {
      get_buffer();
      syscall(READ_TIME);
    }
  }

  end_statement() {
    if (counts_statements) add_to_entry();
  }

  select_only() {
    read_account(select_cpu);
    end_statement();
  }

  update_and_commit() {
    await_client(client_cpu);  // BEGIN
    compute(BEGIN_OR_END * select_cpu);

    read_account(WRITE * select_cpu);  // UPDATE pgbench_accounts, which prunes the page first
    insert_record();
    assign_xid();
    insert_record();
    end_statement();

    run_statement(select_cpu, true);  // SELECT
    end_statement();

    // The INSERT into pgbench_history, after tpcb-like's UPDATEs of a teller and a branch.
    for (int left = writes - 1; left > 0; left--) {
      run_statement(WRITE * select_cpu, false);
      insert_record();
      end_statement();
    }

    await_client(client_cpu);  // END
    compute(BEGIN_OR_END * select_cpu);
    flush(insert_record());
    end_transaction();
    if (kernel_time > 0) syscall(about(kernel_time));
  }

  loop() {
    if (clients_per_backend > 1) mapped = take_backend();
    if (writes == 0) select_only(); else update_and_commit();
    if (clients_per_backend > 1) pass_backend_on(mapped);
    if (is_cold) count("transactions_to_fill", transactions_to_fill);
  }
