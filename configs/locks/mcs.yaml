description: A queue in which each waiter spins on a line of its own (Mellor-Crummey and Scott, 1991)
code: |
  const NOBODY = -1, me = thread_id();

  shared tail = NOBODY;
  shared next[threads];  // each thread's node is one line
  shared waiting[threads] beside next;

  acquire() {
    store(next[me], NOBODY);
    int predecessor = swap(tail, me);
    if (predecessor == NOBODY) return;
    store(waiting[me], true);
    store(next[predecessor], me);
    while (load(waiting[me])) pause();
  }

  release() {
    int successor = load(next[me]);
    if (successor == NOBODY) {
      if (cas(tail, me, NOBODY) == me) return;
      // Someone has joined the queue, but has not linked itself in yet.
      while ((successor = load(next[me])) == NOBODY) pause();
    }
    store(waiting[successor], false);
  }
