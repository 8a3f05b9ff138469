description: pgbench simple-update on a table larger than memory; most transactions take a buffer, and all write WAL
defaults:
  kernel: linux-7.0
  lock: {use: postgres-17.10, min_spins: 1000}  # where the locks of buffer headers keep it
  threads: 1024
params:
  version: 17
  huge_pages: false
  folio_slowdown: false    # the kernel allocates page-cache folios one CPU at a time
  phase: cold              # while the freelist lasts; or warm, once it is empty
  buffer_misses: 0.68      # the chance that a transaction needs a buffer
  cpu_time: 620us          # the mean for a transaction, pgbench's share included; each piece varies by half either way
  share_before_pop: 0.3    # of that, between the UPDATE's arrival and its need for a buffer
  round_trip: 100us        # the mean wait for each of the five statements
  slowdown_before_17: 1.9  # multiplies cpu_time and round_trip
  small_page_faults: 0.5   # the chance that a pop faults with the lock held
  huge_page_faults: 0.03
  pop_time: 100ns          # reading the next link from a buffer descriptor
  file_time: 5us           # in the kernel, moving one page
  folio_time: 17us         # the same with folio_slowdown, one CPU at a time
  wal_reserve_time: 10ns   # under insertpos_lck
  wal_copy_time: 200ns     # under an insert lock
  flush_time: 0ns          # one write of the WAL to disk; 0 leaves that wait inside round_trip
sources:
  version: "sourced: Salvatore Dipietro's runs on linux-xfs, 2026-04-03"
  huge_pages: "sourced: off in those runs"
  folio_slowdown: "sourced: kernels from 6.5 have it, unless patched; off isolates the spinlock"
  phase: "estimated: the freelist of 12.45 million buffers lasts for minutes"
  buffer_misses: "estimated: picking at random among 16.2 million pages, it takes 18.2 million transactions to fill 12.45 million buffers"
  cpu_time: "fitted: to version 17's throughput with TTAS on Linux 6.1"
  share_before_pop: "fitted: to version 17's ratio of lazy to none with TAS; the whole UPDATE took 0.3 in PostgreSQL 15"
  round_trip: "estimated: pgbench on the same machine, with no think time"
  slowdown_before_17: "fitted: to version 15's throughput with TTAS on Linux 6.1; why it is lower is unknown"
  small_page_faults: "estimated: at most 0.63, from the number of descriptor pages and of backends"
  huge_page_faults: "estimated: the same bound with 2 MiB pages"
  pop_time: "estimated: one miss to memory"
  file_time: "estimated: one 8 KiB copy through the page cache"
  folio_time: "fitted: to the throughput of 17 and 18 without the folio fix or the collapse"
  wal_reserve_time: "estimated: a few instructions"
  wal_copy_time: "estimated: a checksum and a copy of about 100 bytes"
  flush_time: "estimated: the benchmarks do not give their disks' latency"
ranges:
  phase: [cold]
  buffer_misses: 0.5..1
  cpu_time: 0.9x..1.1x
  share_before_pop: 0.15..0.35
  round_trip: 30us..500us
  slowdown_before_17: 0.9x..1.1x
  small_page_faults: 0.3..0.63
  huge_page_faults: 0.01..0.03
  pop_time: 50ns..200ns
  file_time: 2us..10us
  folio_time: 0.8x..1.25x
  wal_reserve_time: 5ns..30ns
  wal_copy_time: 100ns..400ns
  flush_time: 0ns..1ms
code: |
  require(version >= 13 && version < 19, "the versions modelled are 13 to 18");
  const scale = version < 17 ? slowdown_before_17 : 1;
  const before_pop = cpu_time * scale * share_before_pop;
  const per_statement = (cpu_time * scale - before_pop) / 5;
  const INSERT_LOCKS = 8;

  include "pg-times";
  include "pg-freelist";

  lock wal_insert[INSERT_LOCKS]: lwlock;
  lock insertpos_lck;
  shared inserted beside insertpos_lck;
  lock info_lck;
  shared flushed beside info_lck;
  shared flushes;  // odd while a backend is writing the WAL

  await_statement() { wait_for_io(random_exponential(round_trip * scale)); }

  read_page() {
    get_buffer();
    if (folio_slowdown) serial_syscall(folio_time); else syscall(file_time);
  }

  // Returns the record's position.
  int write_wal_record() {
    const slot = thread_id() % INSERT_LOCKS;
    acquire(wal_insert[slot]);
    acquire(insertpos_lck);
    int position = load(inserted) + 1;
    work(wal_reserve_time);
    store(inserted, position);
    release(insertpos_lck);
    work(wal_copy_time);
    release(wal_insert[slot]);
    return position;
  }

  // One backend writes for all, and then wakes the rest, who each look again under info_lck.
  flush_wal(int position) {
    while (true) {
      int turn = load(flushes);
      acquire(info_lck);
      int done = load(flushed);
      release(info_lck);
      if (flush_time == 0 || done >= position) return;
      if (turn % 2 == 1) {
        futex_wait(flushes, turn);
      } else if (cas(flushes, turn, turn + 1) == turn) {
        int written = load(inserted);
        wait_for_io(flush_time);
        acquire(info_lck);
        store(flushed, written);
        release(info_lck);
        store(flushes, turn + 2);
        futex_wake(flushes, threads);
        return;
      }
    }
  }

  loop() {
    await_statement();  // BEGIN
    compute(per_statement);

    await_statement();  // UPDATE
    compute(before_pop);
    if (chance(buffer_misses)) read_page();
    compute(per_statement);
    write_wal_record();

    await_statement();  // SELECT
    compute(per_statement);

    await_statement();  // INSERT
    compute(per_statement);
    write_wal_record();

    await_statement();  // END
    compute(per_statement);
    flush_wal(write_wal_record());
  }
