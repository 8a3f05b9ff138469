description: PostgreSQL's reader-writer lock (lwlock.c); losers queue and sleep, then compete again
params:
  exclusives: false  # write each attempt directly on load- and store-exclusive (Arm only)
  list_spins: 1000   # spins on the wait list's bit before each sleep
sources:
  exclusives: "sourced: lwlock.c uses compare-and-swap; exclusives were tried in 'Improving spin-lock implementation on ARM.' (2020)"
  list_spins: "estimated: the top of the range of spins_per_delay, which lwlock.c shares with the spinlocks"
ranges:
  list_spins: 100..1000
code: |
  // PostgreSQL's atomics are full barriers, so they keep the default order.
  const SHARED = 1, EXCLUSIVE = 1 << 24, HOLDERS = (1 << 25) - 1;
  const UNTIL_FREE = 2;  // the mode of a waiter that wants to hear of the next release, and not the lock
  const LIST_LOCKED = 1 << 28, RELEASE_OK = 1 << 29, HAS_WAITERS = 1 << 30;
  const EMPTY = 0, POSTED = 1, ASLEEP = 2;
  const NOBODY = -1, me = thread_id();

  shared state = RELEASE_OK;
  shared head = NOBODY beside state, tail = NOBODY beside state;

  // A backend waits for one lock at a time, so its place in a list and its semaphore serve them all.
  static shared wanted[threads];  // the mode, while it is on a list, and otherwise 0
  static shared next[threads] beside wanted, previous[threads] beside wanted;
  static shared semaphore[threads];
  static private slept;  // in its last acquisition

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

  link(int before, int after) {
    store(previous[me], before, "relaxed");
    store(next[me], after, "relaxed");
    if (before == NOBODY) store(head, me, "relaxed"); else store(next[before], me, "relaxed");
    if (after == NOBODY) store(tail, me, "relaxed"); else store(previous[after], me, "relaxed");
  }

  join_list(int mode) {
    lock_list();
    fetch_or(state, HAS_WAITERS);
    store(wanted[me], mode, "relaxed");
    if (mode == UNTIL_FREE) link(NOBODY, load(head, "relaxed")); else link(load(tail, "relaxed"), NOBODY);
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
    slept = false;
    while (!attempt(mode)) {
      join_list(mode);
      if (attempt(mode)) return leave_list();
      wait_on_semaphore();
      slept = true;
      fetch_or(state, RELEASE_OK);
    }
  }

  // Ends a change to the list. If a contender was picked, nobody else is woken until it has run.
  unlock_list_after_picking(int picked_any, int picked_contender) {
    int old = load(state, "relaxed");
    while (true) {
      int flags = picked_contender ? old & ~RELEASE_OK : old | RELEASE_OK;
      if (!picked_any) flags &= ~HAS_WAITERS;
      int seen = cas(state, old, flags & ~LIST_LOCKED);
      if (seen == old) return;
      old = seen;
    }
  }

  // Takes off the list all who wait UNTIL_FREE, and the first contender; if that is a sharer, every other sharer
  // too. Returns them as a chain.
  int pick_waiters() {
    lock_list();
    int first = NOBODY, last = NOBODY, picked_contender = false, backend = load(head, "relaxed");
    while (backend != NOBODY) {
      int mode = load(wanted[backend], "relaxed"), after = load(next[backend], "relaxed");
      if (!picked_contender || mode != EXCLUSIVE) {
        unlink(backend);
        store(next[backend], NOBODY, "relaxed");
        if (first == NOBODY) first = backend; else store(next[last], backend, "relaxed");
        last = backend;
        if (mode != UNTIL_FREE) picked_contender = true;
        if (mode == EXCLUSIVE) break;
      }
      backend = after;
    }
    unlock_list_after_picking(first != NOBODY, picked_contender);
    return first;
  }

  wake_waiters() {
    int backend = pick_waiters();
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

  int had_to_sleep() { return slept; }

  // Takes the lock if it can. Otherwise it sleeps until the next release, and returns false without the lock.
  int acquire_or_wait() {
    if (try_acquire()) return true;
    join_list(UNTIL_FREE);
    if (try_acquire()) {
      leave_list();
      return true;
    }
    wait_on_semaphore();
    return false;
  }

  // Before version 17, the list's bit also guards a variable in which the holder reports its progress.
  guard_progress() {
    lock_list();
    unlock_list();
  }

  int is_held(int guarded) {
    if (!(load(state, "relaxed") & EXCLUSIVE)) return false;
    if (guarded) guard_progress();
    return true;
  }

  wait_until_free(int guarded) {
    while (is_held(guarded)) {
      join_list(UNTIL_FREE);
      fetch_or(state, RELEASE_OK);
      if (!is_held(guarded)) return leave_list();
      wait_on_semaphore();
    }
  }
