description: pgbench select-only, where every backend adds to one entry of pg_stat_statements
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
  plan_time: 75us
  execute_time: 75us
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
  plan_time: "estimated: as fitted for params.execute_time"
  execute_time: "fitted: to Nathan Bossart's throughput with TTAS on Graviton4; it also stands for pgbench's own CPU time"
  reply_time: "estimated: one send on a local socket"
  round_trip: "estimated: pgbench on the same machine"
code: |
  require(version >= 13 && version < 19, "the versions modelled are 13 to 18");
  require(lines >= 2, "the counters span at least 2 lines");
  const middle_lines = lines - 2;

  lock entry;
  lock table: lwlock;
  shared calls;  // the first line of counters also holds the key
  shared key beside calls;
  shared counters[middle_lines];
  if (version < 15 || version >= 18) shared last_counter beside entry; else shared last_counter;

  compute(int mean) {
    if (mean > 0) work(mean / 2 + random(mean));
  }

  look_up() {
    acquire_shared(table);
    work(lookup_time);
    load(key);
  }

  record() {
    look_up();
    acquire(entry);
    int count = load(calls) + 1;
    store(calls, count);
    for (int i = 0; i < middle_lines; i++) store(counters[i], count);
    work(update_time);
    store(last_counter, load(last_counter) + 1);
    release(entry);
    release_shared(table);
  }

  parse_and_plan() {
    compute(parse_time);
    look_up();
    release_shared(table);
    compute(plan_time);
    if (track_planning) record();
  }

  loop() {
    wait_for_io(random_exponential(round_trip));
    if (protocol == "simple") parse_and_plan();
    else require(protocol == "prepared", "a protocol is simple or prepared");
    compute(execute_time);
    record();
    syscall(reply_time);
  }
