description: glibc 2.36's pthread_spin_lock; a locked decrement on x86, and elsewhere a swap and then compare-and-swap
code: |
  const FREE = x86 ? 1 : 0, HELD = 1 - FREE;
  shared word = FREE;

  await_free() {
    do {
      if (x86 || spin_hint != "auto") pause();  // on Arm, glibc's loop is bare
    } while (load(word, "relaxed") != FREE);
  }

  acquire() {
    if (x86) {
      while (fetch_add(word, -1, "acquire") != FREE) await_free();
    } else if (swap(word, HELD, "acquire") != FREE) {
      do await_free(); while (cas(word, FREE, HELD, "acquire") != FREE);
    }
  }

  int try_acquire() { return (x86 ? cas(word, FREE, HELD, "acquire") : swap(word, HELD, "acquire")) == FREE; }

  release() { store(word, FREE, "release"); }
