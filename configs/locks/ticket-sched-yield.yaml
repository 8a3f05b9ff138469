description: A ticket lock whose waiters offer their CPU to other threads between reads
code: |
  shared next;
  shared serving beside next;

  acquire() {
    int ticket = fetch_add(next, 1, "relaxed");
    while (load(serving, "acquire") != ticket) sched_yield();
  }

  int try_acquire() {
    int ticket = load(serving, "acquire");
    return cas(next, ticket, ticket + 1, "relaxed") == ticket;
  }

  release() { store(serving, load(serving, "relaxed") + 1, "release"); }
