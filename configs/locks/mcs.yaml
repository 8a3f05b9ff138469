description: A queue in which each waiter spins on a line of its own (Mellor-Crummey and Scott, 1991)
code: |
  const NOBODY = -1, me = thread_id();

  shared tail = NOBODY;
  shared next[threads];  // each thread's node is one line
  shared waiting[threads] beside next;

  acquire() {
    store(next[me], NOBODY, "relaxed");
    int predecessor = swap(tail, me, "acq_rel");
    if (predecessor == NOBODY) return;
    store(waiting[me], true, "relaxed");
    store(next[predecessor], me, "release");
    while (load(waiting[me], "acquire")) pause();
  }

  int try_acquire() {
    store(next[me], NOBODY, "relaxed");
    return cas(tail, NOBODY, me, "acq_rel", "relaxed") == NOBODY;
  }

  release() {
    int successor = load(next[me], "acquire");
    if (successor == NOBODY) {
      if (cas(tail, me, NOBODY, "release") == me) return;
      // Someone has joined the queue, but has not linked itself in yet.
      while ((successor = load(next[me], "acquire")) == NOBODY) pause();
    }
    store(waiting[successor], false, "release");
  }
