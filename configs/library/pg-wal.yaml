description: How PostgreSQL's backends add to the write-ahead log, and flush it in groups (xlog.c)
params:
  script: simple-update
  version: 13
  flush_time: 100us  # one write of the WAL to disk
  locked_time: 30ns  # under a spinlock, apart from its misses
  copy_time: 200ns   # under an insert lock
sources:
  script: "sourced: select-only writes no WAL"
  version: "sourced: before 17, an insert lock's progress is read and cleared under its wait list's bit, and the flush's under info_lck"
  flush_time: "estimated: an NVMe disk"
  locked_time: "estimated: a mispredicted branch, the barrier that GCC adds to the swap, and a few instructions"
  copy_time: "estimated: a checksum and a copy of about 100 bytes"
ranges:
  flush_time: 30us..1ms
  locked_time: 10ns..100ns
  copy_time: 100ns..400ns
code: |
  include "pg-times";
  const SLOTS = 8, RECORDS_IN_A_PAGE = 80;

  if (script != "select-only") {
    lock info_lck;
    shared requested, durable;  // in XLogCtlData, these two and their lock are lines apart
    shared finished beside durable;  // from 17: no insertion up to here is still under way
    lock insertpos_lck;
    shared reserved beside insertpos_lck;
    lock insert_locks[SLOTS]: lwlock;
    lock wal_write: lwlock;
  }
  private slot = thread_id() % SLOTS;

  // Moves the end of the WAL on by so many records, and returns it.
  int reserve(int records) {
    acquire(insertpos_lck);
    int end = load(reserved, "relaxed") + records;
    work(locked_time);
    if (records > 0) store(reserved, end, "relaxed");
    release(insertpos_lck);
    return end;
  }

  // Returns the record's position.
  int insert_record() {
    int mine = slot;
    acquire(insert_locks[mine]);
    if (insert_locks[mine].had_to_sleep()) slot = (slot + 1) % SLOTS;
    int end = reserve(1);
    work(copy_time);
    if (version < 17) insert_locks[mine].guard_progress();
    release(insert_locks[mine]);
    if (end % RECORDS_IN_A_PAGE == 0) {
      acquire(info_lck);
      store(requested, end, "relaxed");
      release(info_lck);
    }
    return end;
  }

  // Returns how far some backend wants the WAL written, or 0 if this record is already on disk.
  int flush_request(int record) {
    if (version >= 17 && load(durable) >= record) return 0;
    acquire(info_lck);
    work(locked_time);
    int wanted = max(load(requested, "relaxed"), record);
    if (version < 17 && load(durable, "relaxed") >= record) wanted = 0;
    release(info_lck);
    return wanted;
  }

  // An inserter that has gone to sleep on insertpos_lck holds up every commit here.
  int await_insertions(int wanted) {
    int known = version >= 17 ? fetch_add(finished, 0) : 0;
    if (known >= wanted) return known;
    int end = reserve(0);
    for (int each = 0; each < SLOTS; each++) insert_locks[each].wait_until_free(version < 17);
    if (version >= 17) {
      while (known < end && !compare_exchange(finished, known, end)) {}
    }
    return end;
  }

  // The writer's release wakes every waiter, and each goes round again. Before 17 that takes both spinlocks.
  flush(int record) {
    int wanted;
    while ((wanted = flush_request(record)) != 0) {
      int end = await_insertions(wanted);
      if (!wal_write.acquire_or_wait()) continue;
      if (load(durable, "relaxed") < record) {
        wait_for_interrupt(about(flush_time));
        acquire(info_lck);
        store(durable, end, "relaxed");
        store(requested, end, "relaxed");
        release(info_lck);
      }
      release(wal_write);
      return;
    }
  }
