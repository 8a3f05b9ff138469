description: PostgreSQL's reader-writer lock (lwlock.c); losers queue and sleep, then compete again
params:
  exclusives: false  # write each attempt directly on load- and store-exclusive (Arm only)
  list_spins: 1000   # spins on the wait list's bit before each sleep
sources:
  exclusives: "sourced: lwlock.c uses compare-and-swap; exclusives were tried in 'Improving spin-lock implementation on ARM.' (2020)"
  list_spins: "estimated: the top of the range of spins_per_delay, which lwlock.c shares with the spinlocks"
code: |
  // PostgreSQL's atomics are full barriers, so they keep the default order.
  const SHARED = 1, EXCLUSIVE = 1 << 24, HOLDERS = (1 << 25) - 1;
  const LIST_LOCKED = 1 << 28, RELEASE_OK = 1 << 29, HAS_WAITERS = 1 << 30;
  const EMPTY = 0, POSTED = 1, ASLEEP = 2;
  const NOBODY = -1, me = thread_id();

  shared state = RELEASE_OK;
  shared head = NOBODY beside state, tail = NOBODY beside state;

  // A backend waits for one lock at a time, so its place in a list and its semaphore serve them all.
  static shared wanted[threads];  // the mode, while it is on a list, and otherwise 0
  static shared next[threads] beside wanted, previous[threads] beside wanted;
  static shared semaphore[threads];

  wait_on_semaphore() {
    if (cas(semaphore[me], EMPTY, ASLEEP, "acquire") == EMPTY) {
      do futex_wait(semaphore[me], ASLEEP); while (load(semaphore[me], "acquire") == ASLEEP);
    }
    store(semaphore[me], EMPTY, "relaxed");
  }

  post_semaphore(int backend) {
    if (swap(semaphore[backend], POSTED, "release") == ASLEEP) futex_wake(semaphore[backend], 1);
  }

  lock_list() {
    while (fetch_or(state, LIST_LOCKED) & LIST_LOCKED) {
      int spins = 0, delay = 1ms;
      while (load(state, "relaxed") & LIST_LOCKED) {
        pause();
        if (++spins < list_spins) continue;
        sleep(delay);
        delay += random(delay);
        if (delay > 1s) delay = 1ms;
        spins = 0;
      }
    }
  }

  unlock_list() { fetch_and(state, ~LIST_LOCKED); }

  unlink(int backend) {
    int before = load(previous[backend], "relaxed"), after = load(next[backend], "relaxed");
    if (before == NOBODY) store(head, after, "relaxed"); else store(next[before], after, "relaxed");
    if (after == NOBODY) store(tail, before, "relaxed"); else store(previous[after], before, "relaxed");
    store(wanted[backend], 0, "relaxed");
  }

  int attempt(int mode) {
    const conflicts = mode == EXCLUSIVE ? HOLDERS : EXCLUSIVE;
    if (exclusives) {
      while (true) {
        int old = load_exclusive(state, "acquire");
        if (old & conflicts) return false;
        if (store_exclusive(state, old + mode, "release")) return true;
      }
    }
    int old = load(state, "relaxed");
    while (true) {
      // The CAS is made even when it cannot take the lock.
      int blocked = old & conflicts;
      int seen = cas(state, old, blocked ? old : old + mode);
      if (seen == old) return !blocked;
      old = seen;
    }
  }

  join_list(int mode) {
    lock_list();
    fetch_or(state, HAS_WAITERS);
    int last = load(tail, "relaxed");
    store(wanted[me], mode, "relaxed");
    store(next[me], NOBODY, "relaxed");
    store(previous[me], last, "relaxed");
    if (last == NOBODY) store(head, me, "relaxed"); else store(next[last], me, "relaxed");
    store(tail, me, "relaxed");
    unlock_list();
  }

  leave_list() {
    lock_list();
    int listed = load(wanted[me], "relaxed");
    if (listed) unlink(me);
    if (load(head, "relaxed") == NOBODY && (load(state, "relaxed") & HAS_WAITERS)) fetch_and(state, ~HAS_WAITERS);
    unlock_list();
    if (listed) return;
    // A releaser has already picked this backend, and its wake-up must be used up.
    fetch_or(state, RELEASE_OK);
    wait_on_semaphore();
  }

  take(int mode) {
    while (!attempt(mode)) {
      join_list(mode);
      if (attempt(mode)) return leave_list();
      wait_on_semaphore();
      fetch_or(state, RELEASE_OK);
    }
  }

  // Takes the first waiter off the list, and with a sharer every other sharer. Returns them as a chain.
  int pick_waiters() {
    int first = NOBODY, last = NOBODY, backend = load(head, "relaxed");
    while (backend != NOBODY) {
      int mode = load(wanted[backend], "relaxed"), after = load(next[backend], "relaxed");
      if (first == NOBODY || mode == SHARED) {
        unlink(backend);
        store(next[backend], NOBODY, "relaxed");
        if (first == NOBODY) first = backend; else store(next[last], backend, "relaxed");
        last = backend;
        if (mode == EXCLUSIVE) break;
      }
      backend = after;
    }
    return first;
  }

  wake_waiters() {
    lock_list();
    int backend = pick_waiters();
    // Nobody else is woken until one of these has run.
    int old = load(state, "relaxed");
    while (true) {
      int flags = backend == NOBODY ? (old | RELEASE_OK) & ~HAS_WAITERS : old & ~RELEASE_OK;
      int seen = cas(state, old, flags & ~LIST_LOCKED);
      if (seen == old) break;
      old = seen;
    }
    while (backend != NOBODY) {
      int after = load(next[backend], "relaxed");
      post_semaphore(backend);
      backend = after;
    }
  }

  give_up(int mode) {
    int left = fetch_add(state, -mode) - mode;
    if ((left & (HOLDERS | HAS_WAITERS | RELEASE_OK)) == (HAS_WAITERS | RELEASE_OK)) wake_waiters();
  }

  acquire() { take(EXCLUSIVE); }
  int try_acquire() { return attempt(EXCLUSIVE); }
  release() { give_up(EXCLUSIVE); }
  acquire_shared() { take(SHARED); }
  int try_acquire_shared() { return attempt(SHARED); }
  release_shared() { give_up(SHARED); }
