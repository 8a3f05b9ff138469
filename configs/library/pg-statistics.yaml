description: One entry of pg_stat_statements, to which every backend adds (pg_stat_statements.c)
params:
  stat_statements: true
  track_planning: false
  version: 17        # decides whether the spinlock shares a line with the counters
  lines: 5           # of counters, written under the spinlock
  update_time: 50ns  # arithmetic under the spinlock
  lookup_time: 30ns  # hashing, under the table's lock
sources:
  stat_statements: "sourced: without the extension, none of this exists"
  track_planning: "sourced: off by default"
  version: "sourced: the layouts follow from the struct sizes in PostgreSQL 13, 15 and 18; 17 is taken to be like 15"
  lines: "sourced: the counters span 4 to 6 lines, by the struct sizes"
  update_time: "estimated: a few dozen additions and one division"
  lookup_time: "estimated: one probe of a hash table"
ranges:
  update_time: 20ns..100ns
  lookup_time: 15ns..60ns
code: |
  require(lines >= 2, "the counters span at least 2 lines");
  const middle_lines = lines - 2, counts_statements = stat_statements || track_planning;

  if (counts_statements) {
    lock entry;
    lock table: lwlock;
    shared calls;  // the first line of counters also holds the key
    shared key beside calls;
    shared counters[middle_lines];
    if (version < 15 || version >= 18) shared last_counter beside entry; else shared last_counter;
  }

  find_entry() {
    acquire_shared(table);
    work(lookup_time);
    load(key, "relaxed");
  }

  // The parser only makes sure that the entry exists.
  note_parsing() {
    find_entry();
    release_shared(table);
  }

  add_to_entry() {
    find_entry();
    acquire(entry);
    int count = load(calls, "relaxed") + 1;
    store(calls, count, "relaxed");
    for (int i = 0; i < middle_lines; i++) store(counters[i], load(counters[i], "relaxed") + 1, "relaxed");
    work(update_time);
    store(last_counter, load(last_counter, "relaxed") + 1, "relaxed");
    release(entry);
    release_shared(table);
  }
