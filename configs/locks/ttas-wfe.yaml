description: TTAS whose waiters doze in WFE until the line is written (Arm only)
code: |
  shared word;

  acquire() {
    while (swap(word, 1, "acquire") != 0) {
      // The load arms the monitor, and losing the line then ends the wait.
      while (load_exclusive(word, "relaxed") != 0) wfe();
    }
  }

  int try_acquire() { return load(word, "relaxed") == 0 && swap(word, 1, "acquire") == 0; }

  release() { store(word, 0, "release"); }
