description: Test-and-set by compare-and-swap, which under LL/SC stores nothing while the lock is held
code: |
  shared word;

  acquire() {
    while (cas(word, 0, 1) != 0) pause();
  }

  release() { store(word, 0); }
