description: pgbench writes on PostgreSQL 13 with the data in memory; every commit goes through XLogFlush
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
  statement_time: "fitted: to Krunal Bauskar's throughput for update with 128 clients, and its ratios of CAS to TAS up to 512"
  round_trip: "estimated: pgbench on other cores of the same machine"
  flush_time: "fitted: to Krunal Bauskar's throughput for update with 128 clients, and its ratios of CAS to TAS up to 512"
  locked_time: "estimated: a mispredicted branch, the barrier that GCC adds to the swap, and a few instructions"
  copy_time: "estimated: a checksum and a copy of about 100 bytes"
code: |
  require(script == "update" || script == "tpcb-like", "a script is update or tpcb-like");
  const updates = script == "update" ? 1 : 3, SLOTS = 8, RECORDS_IN_A_PAGE = 80;

  lock info_lck;
  shared requested, durable;  // in XLogCtlData, these two and their lock are lines apart
  lock insertpos_lck;
  shared reserved beside insertpos_lck;
  lock insert_locks[SLOTS]: lwlock;
  shared inserting[SLOTS] beside insert_locks;
  shared write_lock;  // WALWriteLock, which counts up, and is held while odd

  int about(int mean) { return mean / 2 + random(mean + 1); }

  statement() {
    wait_for_io(about(round_trip));
    work(about(statement_time));
  }

  // Moves the end of the WAL on by so many records, and returns it.
  int reserve(int records) {
    acquire(insertpos_lck);
    int end = load(reserved) + records;
    work(locked_time);
    if (records > 0) store(reserved, end);
    release(insertpos_lck);
    return end;
  }

  int insert_record() {
    const mine = thread_id() % SLOTS;
    acquire(insert_locks[mine]);
    store(inserting[mine], true);
    int end = reserve(1);
    work(copy_time);
    store(inserting[mine], false);
    release(insert_locks[mine]);
    if (end % RECORDS_IN_A_PAGE == 0) {
      acquire(info_lck);
      store(requested, end);
      release(info_lck);
    }
    return end;
  }

  int is_durable(int record) {
    acquire(info_lck);
    work(locked_time);
    load(requested);
    int answer = load(durable) >= record;
    release(info_lck);
    return answer;
  }

  // An inserter that has gone to sleep on insertpos_lck holds up every commit here.
  int await_insertions() {
    int end = reserve(0);
    for (int slot = 0; slot < SLOTS; slot++) {
      if (!load(inserting[slot])) continue;
      acquire_shared(insert_locks[slot]);
      release_shared(insert_locks[slot]);
    }
    return end;
  }

  // The writer's release wakes every waiter, and each goes round again through both spinlocks.
  flush(int record) {
    while (!is_durable(record)) {
      int end = await_insertions();
      int seen = load(write_lock), held = seen | 1;
      if (seen == held || cas(write_lock, seen, held) != seen) {
        futex_wait(write_lock, held);
        continue;
      }
      if (load(durable) < record) {
        wait_for_io(about(flush_time));
        acquire(info_lck);
        store(durable, end);
        store(requested, end);
        release(info_lck);
      }
      store(write_lock, held + 1);
      futex_wake(write_lock, threads);
      return;
    }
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
