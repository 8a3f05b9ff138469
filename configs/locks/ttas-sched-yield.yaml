description: TTAS whose waiters offer their CPU to other threads between reads
params:
  read_first: false  # also read before the first swap
sources:
  read_first: "estimated: as in ttas"
code: |
  shared word;

  acquire() {
    if (!read_first && swap(word, 1) == 0) return;
    do {
      while (load(word) != 0) sched_yield();
    } while (swap(word, 1) != 0);
  }

  release() { store(word, 0); }
