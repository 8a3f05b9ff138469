description: First come, first served; every waiter polls one word for its number
code: |
  shared next;
  shared serving beside next;

  acquire() {
    int ticket = fetch_add(next, 1);
    while (load(serving) != ticket) pause();
  }

  release() { store(serving, load(serving) + 1); }
