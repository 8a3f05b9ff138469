description: One transaction of pgbench against PostgreSQL 13 to 18, with the shared words that the server touches
defaults:
  kernel: linux-6.1
  lock: postgres-17.10
  threads: 256
params:
  script: select-only     # or simple-update, or tpcb-like
  version: 17
  protocol: prepared      # or simple, which parses and plans every statement
  track_planning: false   # pg_stat_statements counts planning too
  stat_statements: false  # pg_stat_statements is loaded, as track_planning implies
  phase: cached           # every page has a buffer; or cold, while the freelist lasts; or warm, once it is empty
  huge_pages: false
  buffer_misses: 0.7      # unless cached, the chance that a transaction needs a buffer
  select_time: 35us       # the server's CPU time for a prepared SELECT; its other times are multiples of it
  client_time: 17us       # pgbench's CPU time for each statement
  client_cpus: 0          # CPUs that pgbench has to itself; with 0 it shares the server's
  round_trip: 20us        # the mean wait for each statement, beyond pgbench's CPU time
  flush_time: 100us       # one write of the WAL to disk
  scan_time: 10ns         # for each backend, in a snapshot of version 13 while others write
  locked_time: 30ns       # under one of the WAL's spinlocks, apart from the misses that are simulated
sources:
  script: "sourced: pgbench's built-in scripts"
  version: "sourced: the sources of PostgreSQL 13, 15 and 18; 17 is taken to be like 15"
  protocol: "sourced: pgbench's -M"
  track_planning: "sourced: off by default"
  stat_statements: "sourced: not loaded by default"
  phase: "sourced: most published runs had their data in memory"
  huge_pages: "sourced: off unless the host has reserved some"
  buffer_misses: "estimated: the mean while a cache of two thirds of the table fills"
  select_time: "estimated: PostgreSQL 15 took 34 to 48 us on an AMD EPYC"
  client_time: "estimated: pgbench took 13 to 24 us on the same EPYC"
  client_cpus: "sourced: pgbench usually runs beside the server"
  round_trip: "estimated: pgbench on the same machine"
  flush_time: "estimated: an NVMe disk"
  scan_time: "estimated: a cache miss for every few backends"
  locked_time: "estimated: a mispredicted branch, the barrier that GCC adds to the swap, and a few instructions"
ranges:
  buffer_misses: 0.5..1
  select_time: 20us..70us
  client_time: 10us..30us
  round_trip: 10us..200us
  flush_time: 30us..1ms
  scan_time: 2ns..100ns
  locked_time: 10ns..100ns
code: |
  require(version >= 13 && version < 19, "the versions modelled are 13 to 18");
  require(script == "select-only" || script == "simple-update" || script == "tpcb-like",
          "a script is select-only, simple-update or tpcb-like");
  require(protocol == "prepared" || protocol == "simple", "a protocol is prepared or simple");
  require(client_cpus >= 0, "a count cannot be negative");

  // In this order, the primary lock is the hottest spinlock that the run has.
  include "pg-statistics";
  include "pg-freelist";
  include "pg-wal";
  include "pg-transactions";
  include "pg-index-root";

  // CPU times, in the proportions measured with PostgreSQL 15.
  const write_time = 1.1 * select_time, begin_or_end_time = 0.4 * select_time;
  const plan_time = select_time;
  const READ_TIME = 5us;  // copying a page from the kernel's cache

  if (client_cpus > 0) shared client_busy_until[client_cpus];

  // pgbench reads the last reply, and sends the next statement.
  await_client() {
    int delay = random_exponential(round_trip);
    if (client_cpus == 0) {
      compute(client_time);
    } else {
      const mine = thread_id() % client_cpus;
      int done = max(load(client_busy_until[mine], "relaxed"), now()) + about(client_time);
      store(client_busy_until[mine], done, "relaxed");
      delay += max(done - now(), 0);
    }
    wait_for_io(delay);
  }

  // Receives a statement, and runs it up to its executor's end.
  run_statement(int time, int finds_account) {
    await_client();
    compute(time / 4);
    take_snapshot();
    if (protocol == "simple") {
      if (counts_statements) note_parsing();
      compute(plan_time);
      if (track_planning) add_to_entry();
    }
    compute(time / 4);
    take_snapshot();
    compute(time / 4);
    if (finds_account) search_root();
    compute(time / 4);
  }

  end_statement() {
    if (counts_statements) add_to_entry();
  }

  read_account_page() {
    if (phase != "cached" && chance(buffer_misses)) {
      get_buffer();
      syscall(READ_TIME);
    }
  }

  select_only() {
    run_statement(select_time, true);
    read_account_page();
    end_statement();
  }

  update_and_commit() {
    await_client();  // BEGIN
    compute(begin_or_end_time);

    run_statement(write_time, true);  // UPDATE pgbench_accounts, which prunes the page first
    read_account_page();
    insert_record();
    assign_xid();
    insert_record();
    end_statement();

    run_statement(select_time, true);  // SELECT
    end_statement();

    // The INSERT into pgbench_history, after tpcb-like's UPDATEs of a teller and a branch.
    for (int left = script == "tpcb-like" ? 3 : 1; left > 0; left--) {
      run_statement(write_time, false);
      insert_record();
      end_statement();
    }

    await_client();  // END
    compute(begin_or_end_time);
    flush(insert_record());
    end_transaction();
  }

  loop() {
    if (script == "select-only") select_only(); else update_and_commit();
  }
