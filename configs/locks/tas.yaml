description: Test-and-set; every try is a swap, so every waiter keeps taking the line
code: |
  shared word;

  acquire() {
    while (swap(word, 1) != 0) pause();
  }

  release() { store(word, 0); }
