description: Test-and-set by compare-and-swap, which under LL/SC stores nothing while the lock is held
code: |
  shared word;

  acquire() {
    while (cas(word, 0, 1, "acquire") != 0) pause();
  }

  int try_acquire() { return cas(word, 0, 1, "acquire") == 0; }

  release() { store(word, 0, "release"); }
