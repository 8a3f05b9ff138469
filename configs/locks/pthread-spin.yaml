description: glibc 2.36's pthread_spin_lock; one swap, then reads, then compare-and-swap
code: |
  shared word;

  acquire() {
    if (swap(word, 1, "acquire") == 0) return;
    do {
      while (load(word, "relaxed") != 0) {
        if (x86 || spin_hint != "auto") pause();  // on Arm, glibc's loop is bare
      }
    } while (cas(word, 0, 1, "acquire") != 0);
  }

  int try_acquire() { return swap(word, 1, "acquire") == 0; }

  release() { store(word, 0, "release"); }
