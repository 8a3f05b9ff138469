description: glibc's default pthread mutex; three states and a futex, with no spinning
code: |
  const FREE = 0, HELD = 1, CONTENDED = 2;
  shared word;

  acquire() {
    if (cas(word, FREE, HELD) == FREE) return;
    while (swap(word, CONTENDED) != FREE) futex_wait(word, CONTENDED);
  }

  release() {
    if (swap(word, FREE) == CONTENDED) futex_wake(word, 1);
  }
