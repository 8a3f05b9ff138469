description: PostgreSQL's spinlock (s_lock.c); it spins for an adaptive count, then sleeps for ever longer
params: {test_first: false, atomic: swap, min_spins: 10, max_spins: 1000, spin_hint: auto}
code: |
  require(min_spins <= max_spins, "min_spins cannot be above max_spins");
  const MIN_DELAY = 1ms, MAX_DELAY = 1s, MAX_DELAYS = 1000;

  shared word;
  static private spins_per_delay = min(max(100, min_spins), max_spins);  // one for all of a backend's locks

  int is_taken() {
    if (atomic == "swap") return swap(word, 1) != 0;
    if (atomic == "cas") return cas(word, 0, 1) != 0;
  }

  acquire() {
    if (!is_taken()) return;

    int spins = 0, delays = 0, delay = MIN_DELAY;
    while ((test_first && load(word) != 0) || is_taken()) {
      pause();
      if (++spins >= spins_per_delay) {
        if (++delays > MAX_DELAYS) panic("stuck spinlock");
        sleep(delay);
        delay += random(delay / 1us + 1) * 1us;
        if (delay > MAX_DELAY) delay = MIN_DELAY;
        spins = 0;
      }
    }

    if (delays == 0) spins_per_delay = min(spins_per_delay + 100, max_spins);
    else spins_per_delay = max(spins_per_delay - 1, min_spins);
  }

  release() { store(word, 0); }
sources:
  test_first: "sourced: TAS_SPIN for AArch64 in s_lock.h, up to PostgreSQL 17.10"
  atomic: "sourced: s_lock.h; cas is the patch in 'Improving spin-lock implementation on ARM.' (Krunal Bauskar, 2020)"
  min_spins: "sourced: s_lock.c"
  max_spins: "sourced: s_lock.c"
