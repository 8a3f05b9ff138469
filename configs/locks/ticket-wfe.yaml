description: A ticket lock whose waiters doze in WFE until the line is written (Arm only)
code: |
  shared next;
  shared serving beside next;

  acquire() {
    int ticket = fetch_add(next, 1, "relaxed");
    if (load(serving, "acquire") == ticket) return;
    while (load_exclusive(serving, "acquire") != ticket) wfe();
  }

  int try_acquire() {
    int ticket = load(serving, "acquire");
    return cas(next, ticket, ticket + 1, "relaxed") == ticket;
  }

  release() { store(serving, load(serving, "relaxed") + 1, "release"); }
