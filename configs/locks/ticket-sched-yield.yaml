description: A ticket lock whose waiters offer their CPU to other threads between reads
code: |
  shared next;
  shared serving beside next;

  acquire() {
    int ticket = fetch_add(next, 1);
    while (load(serving) != ticket) sched_yield();
  }

  release() { store(serving, load(serving) + 1); }
