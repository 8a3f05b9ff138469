description: A queue in which each waiter spins on its predecessor's node (Craig, 1993; Landin and Hagersten, 1994)
code: |
  shared tail = threads;  // starts at the one spare node
  shared busy[threads + 1];
  private mine = thread_id(), predecessor;

  acquire() {
    store(busy[mine], true, "relaxed");
    predecessor = swap(tail, mine, "acq_rel");
    while (load(busy[predecessor], "acquire")) pause();
  }

  release() {
    store(busy[mine], false, "release");
    mine = predecessor;  // the successor still watches the old node
  }
