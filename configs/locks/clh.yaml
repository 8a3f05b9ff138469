description: A queue in which each waiter spins on its predecessor's node (Craig, 1993; Landin and Hagersten, 1994)
code: |
  shared tail = threads;  // starts at the one spare node
  shared busy[threads + 1];
  private mine = thread_id(), predecessor;

  acquire() {
    store(busy[mine], true);
    predecessor = swap(tail, mine);
    while (load(busy[predecessor])) pause();
  }

  release() {
    store(busy[mine], false);
    mine = predecessor;  // the successor still watches the old node
  }
