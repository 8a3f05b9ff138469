description: A ticket lock whose waiters doze in WFE until the line is written (Arm only)
code: |
  shared next;
  shared serving beside next;

  acquire() {
    int ticket = fetch_add(next, 1);
    if (load(serving) == ticket) return;
    while (load_exclusive(serving) != ticket) wfe();
  }

  release() { store(serving, load(serving) + 1); }
