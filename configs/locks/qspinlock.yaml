description: Linux's queued spinlock; one word, a place for one waiter, and an MCS queue behind that
code: |
  // The kernel turns preemption off round this lock. Nothing does so here.
  require(threads < 65535, "the tail has 16 bits");
  const LOCKED = 1, PENDING = 1 << 8, TAIL_SHIFT = 16;
  const me = thread_id();

  shared word;  // byte 0 is locked, byte 1 is pending, and bytes 2 and 3 are the last waiter's number + 1
  static shared next[threads];  // a node is in use only while its thread waits, so all locks share it
  static shared first[threads] beside next;

  // Arm waits in WFE, unless spin_hint says otherwise.
  wait_for_change(shared place, int seen) {
    if (x86 || spin_hint != "auto") pause();
    else if (load_exclusive(place, "relaxed") == seen) wfe();
  }

  int wait_until_clear(shared place, int bits) {
    int value;
    while ((value = load(place, "acquire")) & bits) wait_for_change(place, value);
    return value;
  }

  int wait_until_set(shared place) {
    int value;
    while ((value = load(place, "acquire")) == 0) wait_for_change(place, 0);
    return value;
  }

  // The first waiter needs no node: it watches the word itself.
  int acquire_as_pending(int seen) {
    // Pending alone means that a hand-over is under way, and will soon make room.
    for (int tries = x86 ? 512 : 1; seen == PENDING && tries > 0; tries--) {
      wait_for_change(word, seen);
      seen = load(word, "relaxed");
    }
    if (seen & ~LOCKED) return false;
    if (x86) seen = (fetch_or(word, PENDING, "acquire") & PENDING) | (load(word, "acquire") & ~PENDING);  // BTS
    else seen = fetch_or(word, PENDING, "acquire");
    if (seen & ~LOCKED) {
      if (!(seen & PENDING)) store(u8(word, 1), 0, "relaxed");
      return false;
    }
    if (seen & LOCKED) wait_until_clear(u8(word, 0), LOCKED);
    store(u16(word, 0), LOCKED, "relaxed");  // which also clears pending
    return true;
  }

  acquire_through_queue() {
    store(first[me], false, "relaxed");
    store(next[me], 0, "relaxed");
    if (load(word, "relaxed") == 0 && cas(word, 0, LOCKED, "acquire") == 0) return;

    // Linux has a write barrier here, and counts on dependencies for the rest. C11 has none of those, so the
    // swap and the link both release and acquire.
    int successor = 0;
    int predecessor = swap(u16(word, 1), me + 1, "acq_rel");
    if (predecessor != 0) {
      store(next[predecessor - 1], me + 1, "release");
      wait_until_set(first[me]);
      successor = load(next[me], "acquire");
    }

    int seen = wait_until_clear(word, LOCKED | PENDING);
    if (seen >> TAIL_SHIFT == me + 1 && cas(word, seen, LOCKED, "relaxed") == seen) return;
    store(u8(word, 0), LOCKED, "relaxed");
    if (successor == 0) successor = wait_until_set(next[me]);
    store(first[successor - 1], true, "release");
  }

  acquire() {
    int seen = cas(word, 0, LOCKED, "acquire");
    if (seen != 0 && !acquire_as_pending(seen)) acquire_through_queue();
  }

  int try_acquire() { return load(word, "relaxed") == 0 && cas(word, 0, LOCKED, "acquire") == 0; }

  release() { store(u8(word, 0), 0, "release"); }
