description: The WAL's locks alone, under pgbench's writes on PostgreSQL 13; every commit goes through XLogFlush
defaults:
  kernel: linux-6.1
  lock: postgres-13
  threads: 256
params:
  script: update        # pgbench's simple-update; or tpcb-like, which updates two more rows
  statement_time: 50us  # this and the next two are means, and vary by half either way
  round_trip: 50us      # the wait for the client's next statement
  flush_time: 350us     # one write of the WAL to disk
  locked_time: 30ns     # under a spinlock, apart from its misses
  copy_time: 200ns      # under an insert lock
sources:
  script: "sourced: the two columns in 'Improving spin-lock implementation on ARM.' (Krunal Bauskar, 2020)"
  statement_time: "estimated: 56 cores of Kunpeng 920 ran 540,000 statements a second, so at most 100 us"
  round_trip: "estimated: pgbench on other cores of the same machine"
  flush_time: "estimated: an SSD"
  locked_time: "estimated: a mispredicted branch, the barrier that GCC adds to the swap, and a few instructions"
  copy_time: "estimated: a checksum and a copy of about 100 bytes"
ranges:
  statement_time: 30us..100us
  round_trip: 20us..200us
  flush_time: 100us..1ms
  locked_time: 10ns..100ns
  copy_time: 100ns..400ns
code: |
  require(script == "update" || script == "tpcb-like", "a script is update or tpcb-like");
  include "pg-wal";
  const updates = script == "update" ? 1 : 3;

  statement() {
    wait_for_io(about(round_trip));
    compute(statement_time);
  }

  loop() {
    statement();  // BEGIN
    statement();  // SELECT
    for (int write = 0; write < updates + 1; write++) {  // each UPDATE, and the INSERT
      statement();
      insert_record();
    }
    statement();  // END
    flush(insert_record());
  }
