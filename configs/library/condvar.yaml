description: A condition variable for any lock; waiters sleep on a futex that counts the signals
code: |
  shared uint32_t signals;
  shared waiters beside signals;  // so that a signal to nobody needs no system call

  // Whoever changes what a waiter waits for takes the lock after it, and so sees that it waits.
  uint32_t leave(lock held) {
    fetch_add(waiters, 1, "relaxed");
    uint32_t seen = load(signals, "relaxed");
    release(held);
    return seen;
  }

  come_back(lock held) {
    fetch_sub(waiters, 1, "relaxed");
    acquire(held);
  }

  // It may return with no signal, so call it in a loop that tests the condition.
  wait(lock held) {
    futex_wait(signals, leave(held));
    come_back(held);
  }

  // False if the time ran out.
  bool timed_wait(lock held, int time) {
    bool in_time = futex_wait(signals, leave(held), time) != -ETIMEDOUT;
    come_back(held);
    return in_time;
  }

  wake(int count) {
    if (load(waiters, "relaxed") == 0) return;
    fetch_add(signals, 1, "relaxed");
    futex_wake(signals, count);
  }

  signal() { wake(1); }
  broadcast() { wake(threads); }
