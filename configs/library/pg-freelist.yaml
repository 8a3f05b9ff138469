description: How a PostgreSQL backend finds a buffer for a page, while the pool fills and afterwards (freelist.c, bufmgr.c)
params:
  phase: cold              # while the freelist lasts; warm, once it is empty; or cached, if no buffer is ever needed
  shared_buffers_gb: 95
  data_gb: 124             # pgbench's table of accounts, with its index
  prewarmed: 0.0           # the share of the pool that is already filled when the cold phase starts
  huge_pages: false
  buffer_misses: auto      # the chance that a transaction needs a buffer
  small_page_faults: auto  # the chance that a pop faults with the lock held, without huge pages
  fault_time: 10us         # a read fault on shared memory, which maps 16 small pages
  pop_time: 100ns          # reading the next link from a buffer descriptor
sources:
  phase: "sourced: a server starts with every buffer on the freelist"
  shared_buffers_gb: "sourced: Salvatore Dipietro's runs on pgsql-hackers, 2026-09-15"
  data_gb: "sourced: scale 8470, as in those runs"
  prewarmed: "sourced: nothing is prewarmed by default"
  huge_pages: "sourced: off unless the host has reserved some"
  buffer_misses: "sourced: follows from the two sizes, since pgbench picks accounts at random"
  small_page_faults: "sourced: follows from what each backend has mapped"
  fault_time: "estimated: 7 to 13 us on a busy x86 VM"
  pop_time: "estimated: one miss to memory"
ranges:
  phase: [cold]
  fault_time: 3us..13us
  pop_time: 50ns..200ns
code: |
  require(phase == "cached" || phase == "cold" || phase == "warm", "a phase is cached, cold or warm");
  require(shared_buffers_gb > 0 && data_gb > 0, "a size must be above 0");
  require(prewarmed >= 0 && prewarmed <= 1, "a share is from 0 to 1");

  // The index is a seventh of the data. A transaction reads one of its pages and one of the table's, so the index has
  // half of the pool's pages until all of it is there.
  const PAGES_IN_A_GB = 131072.0;
  const index_pages = data_gb * PAGES_IN_A_GB / 7, table_pages = 6 * index_pages;
  const full_pool = (shared_buffers_gb < data_gb ? shared_buffers_gb : data_gb) * PAGES_IN_A_GB;
  const first_pool = phase == "cold" ? prewarmed * full_pool : full_pool;
  const first_misses = 1 - (first_pool > 2 * index_pages ? first_pool - index_pages : first_pool / 2) / table_pages;
  const last_misses = 1 - (full_pool > 2 * index_pages ? full_pool - index_pages : full_pool / 2) / table_pages;

  // If nearly all the data fits, misses only fade away. The pool counts as warm once they are this rare.
  const RARE = 0.1;
  const end_misses = last_misses > RARE ? last_misses : RARE;
  const is_cold = phase == "cold" && first_misses > end_misses;
  const pops = is_cold ? full_pool - first_pool - (end_misses - last_misses) * table_pages : 0;

  // Misses fall exponentially as the pool fills. This is a Pade approximant of log(first_misses / end_misses).
  const z = (first_misses - end_misses) / (first_misses + end_misses);
  const filling = table_pages * 2 * z * (15 - 4 * z * z) / (15 - 9 * z * z);
  const cold_misses = buffer_misses != "auto" ? buffer_misses : pops >= filling ? 1 : pops / filling;
  const warm_misses = buffer_misses != "auto" ? buffer_misses : last_misses > 0 ? last_misses : 0;

  // Multiplying a time rounds the product, which makes a whole number of a decimal.
  const free_buffers = pops * 1ps / 1ps;
  const transactions_to_fill = cold_misses > 0 ? pops / cold_misses * 1ps / 1ps : 0;

  // A descriptor takes 64 bytes. A read fault maps 64 KiB round its address, or else one huge page of 2 MiB.
  const DESCRIPTORS_IN_A_FAULT = 1024, DESCRIPTORS_IN_A_HUGE_PAGE = 32768.0;
  // Each backend faults once in each huge page. A window is too short to see many, so their faults are spread evenly.
  const huge_page_faults = threads / (DESCRIPTORS_IN_A_HUGE_PAGE + threads / 2);

  if (phase != "cached") {
    lock buffer_strategy_lock;
    shared first_free beside buffer_strategy_lock;
    shared allocations beside buffer_strategy_lock;
    shared next_victim beside buffer_strategy_lock;
    shared headers[threads];  // no two backends pick one buffer, so each has a line that stands for its latest
  }
  private mapped;  // the stretch of descriptors that this backend's page tables last gained
  private saw_free_buffers = is_cold;

  // A wait that needs no sleep lengthens the backend's spinning, on every spinlock.
  count_short_wait(lock any) {
    if (has_function(any, "adapt_spins")) any.adapt_spins(false);
  }

  // Nobody contends for this lock, but taking it counts as such a wait.
  lock_header() {
    fetch_or(headers[thread_id()], 1);
    count_short_wait(buffer_strategy_lock);
    store(headers[thread_id()], 0, "release");
  }

  // The freelist runs through the descriptors in order. The more backends share it, the further it moves between one
  // backend's pops, and the likelier that backend is to find the next descriptor unmapped.
  read_descriptor(int buffer) {
    int stretch = buffer / DESCRIPTORS_IN_A_FAULT;
    if (huge_pages) {
      if (chance(huge_page_faults < 1 ? huge_page_faults : 1)) page_fault();
    } else if (small_page_faults == "auto" ? stretch != mapped : chance(small_page_faults)) {
      page_fault(fault_time);
    }
    mapped = stretch;
    work(pop_time);
  }

  int pop_freelist() {
    acquire(buffer_strategy_lock);
    int buffer = load(first_free, "relaxed");
    if (buffer < free_buffers) {
      read_descriptor(buffer);
      store(first_free, buffer + 1, "relaxed");
    }
    release(buffer_strategy_lock);
    return buffer < free_buffers;
  }

  int needs_buffer() {
    if (phase == "cached") return false;
    return is_cold && saw_free_buffers ? chance(cold_misses) : chance(warm_misses);
  }

  get_buffer() {
    fetch_add(allocations, 1);
    saw_free_buffers = load(first_free, "relaxed") < free_buffers;
    if (!is_cold || !saw_free_buffers || !pop_freelist()) fetch_add(next_victim, 1);
    // To claim the buffer, to give it its page, and to begin and end the read.
    for (int step = 0; step < 4; step++) lock_header();
  }
