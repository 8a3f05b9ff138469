description: The locks of pg_stat_statements alone, under pgbench select-only; every backend adds to one entry
defaults:
  kernel: linux-6.1
  lock: postgres-17.10
  threads: 256
params:
  version: 17           # decides whether the spinlock shares a line with the counters
  track_planning: true  # count planning too, which takes both locks once more
  protocol: simple      # or prepared, which neither parses nor plans
  lines: 5              # of counters, written under the spinlock
  update_time: 50ns     # arithmetic under the spinlock
  lookup_time: 30ns     # hashing, under the table's lock
  parse_time: 10us      # this and the next two are means, and vary by half either way
  plan_time: 60us
  execute_time: 60us
  client_time: 30us     # pgbench's own CPU time for a query, where it shares the host
  reply_time: 10us      # in the kernel, sending the result
  round_trip: 50us      # the mean wait for the client's next query
sources:
  version: "sourced: the layouts follow from the struct sizes in PostgreSQL 13, 15 and 18; 17 is taken to be like 15"
  track_planning: "sourced: on in 'use a non-locking initial test in TAS_SPIN on AArch64' (Nathan Bossart, 2024)"
  protocol: "estimated: pgbench's default; the published runs do not say"
  lines: "sourced: the counters span 4 to 6 lines, by the struct sizes"
  update_time: "estimated: a few dozen additions and one division"
  lookup_time: "estimated: one probe of a hash table"
  parse_time: "estimated: a one-row select takes about 60 us in all"
  plan_time: "estimated: PostgreSQL 15 took as long to parse and plan as to execute"
  execute_time: "fitted: with plan_time, to the gain from removing the ISB on Graviton2 and Graviton3"
  client_time: "fitted: to Nathan Bossart's 549,463 tps with TTAS on Graviton4, given the other times"
  reply_time: "estimated: one send on a local socket"
  round_trip: "estimated: pgbench on the same machine"
ranges:
  protocol: [simple]
  update_time: 20ns..100ns
  lookup_time: 15ns..60ns
  parse_time: 5us..20us
  plan_time: 25us..100us
  execute_time: 25us..100us
  client_time: 0.5x..1.5x
  reply_time: 5us..20us
  round_trip: 20us..200us
code: |
  require(version >= 13 && version < 19, "the versions modelled are 13 to 18");
  include "pg-times";
  include "pg-statistics";

  parse_and_plan() {
    compute(parse_time);
    note_parsing();
    compute(plan_time);
    if (track_planning) add_to_entry();
  }

  loop() {
    compute(client_time);
    wait_for_io(random_exponential(round_trip));
    if (protocol == "simple") parse_and_plan();
    else require(protocol == "prepared", "a protocol is simple or prepared");
    compute(execute_time);
    add_to_entry();
    syscall(reply_time);
  }
