description: TTAS whose waiters offer their CPU to other threads between reads
params:
  read_first: false  # also read before the first swap
sources:
  read_first: "estimated: as in ttas"
ranges:
  read_first: [false, true]
code: |
  shared word;

  acquire() {
    if (!read_first && swap(word, 1, "acquire") == 0) return;
    do {
      while (load(word, "relaxed") != 0) sched_yield();
    } while (swap(word, 1, "acquire") != 0);
  }

  int try_acquire() { return load(word, "relaxed") == 0 && swap(word, 1, "acquire") == 0; }

  release() { store(word, 0, "release"); }
