description: First come, first served; every waiter polls one word for its number
code: |
  shared next;
  shared serving beside next;

  acquire() {
    int ticket = fetch_add(next, 1, "relaxed");
    while (load(serving, "acquire") != ticket) pause();
  }

  int try_acquire() {
    int ticket = load(serving, "acquire");
    return cas(next, ticket, ticket + 1, "relaxed") == ticket;
  }

  release() { store(serving, load(serving, "relaxed") + 1, "release"); }
