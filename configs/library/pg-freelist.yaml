description: How a PostgreSQL backend finds a buffer for a page (StrategyGetBuffer in freelist.c)
params:
  phase: cold             # while the freelist lasts; warm, once it is empty; or cached, if no buffer is ever needed
  huge_pages: false
  small_page_faults: 0.5  # the chance that a pop faults with the lock held
  huge_page_faults: 0.03
  pop_time: 100ns         # reading the next link from a buffer descriptor
sources:
  phase: "estimated: a freelist of millions of buffers lasts for minutes"
  huge_pages: "sourced: off unless the host has reserved some"
  small_page_faults: "estimated: at most 0.63, from the number of descriptor pages and of backends"
  huge_page_faults: "estimated: the same bound with 2 MiB pages"
  pop_time: "estimated: one miss to memory"
ranges:
  phase: [cold]
  small_page_faults: 0.3..0.63
  huge_page_faults: 0.01..0.03
  pop_time: 50ns..200ns
code: |
  if (phase != "cached") {
    lock buffer_strategy_lock;
    shared first_free beside buffer_strategy_lock;
    shared allocations beside buffer_strategy_lock;
    shared next_victim beside buffer_strategy_lock;
  }

  pop_freelist() {
    acquire(buffer_strategy_lock);
    int buffer = load(first_free, "relaxed");
    // Each backend maps the descriptors' pages for itself, on first touch.
    if (chance(huge_pages ? huge_page_faults : small_page_faults)) page_fault();
    work(pop_time);
    store(first_free, buffer + 1, "relaxed");
    release(buffer_strategy_lock);
  }

  get_buffer() {
    fetch_add(allocations, 1);
    load(first_free, "relaxed");
    if (phase == "cold") pop_freelist();
    if (phase == "warm") fetch_add(next_victim, 1);
  }
