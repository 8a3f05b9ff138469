description: glibc's default pthread mutex; three states and a futex, with no spinning
code: |
  const FREE = 0, HELD = 1, CONTENDED = 2;
  shared word;

  acquire() {
    if (cas(word, FREE, HELD, "acquire") == FREE) return;
    while (swap(word, CONTENDED, "acquire") != FREE) futex_wait(word, CONTENDED);
  }

  int try_acquire() { return cas(word, FREE, HELD, "acquire") == FREE; }

  release() {
    if (swap(word, FREE, "release") == CONTENDED) futex_wake(word, 1);
  }
