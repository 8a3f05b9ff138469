format: 1
description: Spins for a while, then sleeps on a futex
params:
  spins: 20
  atomic: cas
  patience: 30ns
  polite: true
sources:
  spins: "estimated: a few hand-offs"
code: |
  require(spins >= 0, "a count cannot be negative");
  const free = 0, held = 1, wanted = 2;
  shared state;
  shared owner = -1 beside state;
  static private tries;

  int try_once(shared word) {
    tries++;
    if (atomic == "cas") return cas(word, free, held) == free;
    return atomic == "or" && (fetch_or(word, held) & (held | wanted)) == free;
  }

  acquire() {
    int got = false;
    for (int left = spins; left > 0 && !got; left--) {
      got = load(state) == free && try_once(state);
      if (got) break;
      if (polite) pause(); else work(random(patience));
    }
    if (!got) {
      while (swap(state, wanted) != free) futex_wait(state, wanted);
    }
    store(owner, thread_id());
  }

  /* The release is the first write. */
  release() {
    if (swap(state, free) >= wanted) futex_wake(state, 1);
  }
