description: The root page of an index, which every look-up pins and locks (bufmgr.c, nbtsearch.c)
params:
  search_time: 200ns
sources:
  search_time: "estimated: a binary search of one page"
ranges:
  search_time: 100ns..400ns
code: |
  lock root_mapping: lwlock;  // the part of the buffer table that has the root
  lock root_content: lwlock;
  shared root_pins beside root_content;

  add_pins(int count) {
    int old = load(root_pins, "relaxed");
    while (true) {
      int seen = cas(root_pins, old, old + count);
      if (seen == old) return;
      old = seen;
    }
  }

  search_root() {
    acquire_shared(root_mapping);
    add_pins(1);
    release_shared(root_mapping);
    acquire_shared(root_content);
    work(search_time);
    release_shared(root_content);
    add_pins(-1);
  }
