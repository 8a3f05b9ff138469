# The default lock of version 1.0, for the experiments that it saved without one. Never change it.
description: Test-and-test-and-set; waiters read their own copy of the line until the lock looks free
params: {read_first: false, spin_hint: auto}
code: |
  shared word;

  acquire() {
    if (!read_first && swap(word, 1, "acquire") == 0) return;
    do {
      while (load(word, "relaxed") != 0) pause();
    } while (swap(word, 1, "acquire") != 0);
  }

  int try_acquire() { return load(word, "relaxed") == 0 && swap(word, 1, "acquire") == 0; }

  release() { store(word, 0, "release"); }
sources: {read_first: "sourced: PostgreSQL and glibc both open with the swap"}
name: ttas
