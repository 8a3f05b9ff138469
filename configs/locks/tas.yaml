description: Test-and-set; every try is a swap, so every waiter keeps taking the line
code: |
  shared word;

  acquire() {
    while (swap(word, 1, "acquire") != 0) pause();
  }

  int try_acquire() { return swap(word, 1, "acquire") == 0; }

  release() { store(word, 0, "release"); }
