description: TTAS whose waiters doze in WFE until the line is written (Arm only)
code: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) {
      // The load arms the monitor, and losing the line then ends the wait.
      while (load_exclusive(word) != 0) wfe();
    }
  }

  release() { store(word, 0); }
