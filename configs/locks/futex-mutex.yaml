description: The plainest mutex on a futex; three states, no spinning, and nothing else on its line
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
