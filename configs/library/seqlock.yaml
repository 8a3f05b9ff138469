description: Writers take a spinlock and count their changes; readers write nothing, and retry if they met one (Boehm, 2012)
code: |
  shared sequence;  // odd while a writer holds the lock

  int try_acquire() {
    int seen = load(sequence, "relaxed");
    if ((seen & 1) || cas(sequence, seen, seen + 1, "acquire", "relaxed") != seen) return false;
    fence("release");  // a reader that sees any of the new data must also see the odd count
    return true;
  }

  acquire() {
    while (!try_acquire()) pause();
  }

  release() { store(sequence, load(sequence, "relaxed") + 1, "release"); }

  int read_begin() {
    int seen;
    while ((seen = load(sequence, "acquire")) & 1) pause();
    return seen;
  }

  // Whether what was read since read_begin() gave `seen` may be torn.
  int read_retry(int seen) {
    fence("acquire");
    return load(sequence, "relaxed") != seen;
  }
