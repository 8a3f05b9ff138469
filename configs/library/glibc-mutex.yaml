description: What glibc 2.36's kinds of pthread mutex share (nptl/lowlevellock.c and pthread_mutex_unlock.c)
code: |
  const FREE = 0, HELD = 1, CONTENDED = 2;
  // The low half is the futex. The high half stands for the kind, the owner and the count of users, on its line.
  shared word;

  read_kind() { load(u32(word, 1), "relaxed"); }
  set_owner(int owner) { store(u32(word, 1), owner, "relaxed"); }

  int take_if_free() { return cas(u32(word, 0), FREE, HELD, "acquire") == FREE; }

  take_or_sleep() {
    if (take_if_free()) return;
    if (load(u32(word, 0), "relaxed") == CONTENDED) futex_wait(u32(word, 0), CONTENDED);
    while (swap(u32(word, 0), CONTENDED, "acquire") != FREE) futex_wait(u32(word, 0), CONTENDED);
  }

  int try_acquire() {
    read_kind();
    if (!take_if_free()) return false;
    set_owner(thread_id() + 1);
    return true;
  }

  release() {
    read_kind();
    set_owner(0);
    if (swap(u32(word, 0), FREE, "release") == CONTENDED) futex_wake(u32(word, 0), 1);
  }
