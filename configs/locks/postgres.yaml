description: PostgreSQL's spinlock (s_lock.c); it spins for an adaptive count, then sleeps for ever longer
params:
  version: 17       # with the machine's architecture, decides test_first and the spin hint
  test_first: auto  # true reads before each retry (TTAS), and false does not (TAS)
  atomic: swap      # or cas
  min_spins: 10     # the range of spins_per_delay; set both ends alike to pin it
  max_spins: 1000
sources:
  version: "sourced: s_lock.h; AArch64 has had an ISB since 15"
  test_first: "sourced: TAS_SPIN in s_lock.h reads on x86, and on AArch64 from 18, 17.12 and 15.20; 16.16 came out with those"
  atomic: "sourced: s_lock.h; cas is the patch in 'Improving spin-lock implementation on ARM.' (Krunal Bauskar, 2020)"
  min_spins: "sourced: s_lock.c"
  max_spins: "sourced: s_lock.c"
code: |
  require(min_spins <= max_spins, "min_spins cannot be above max_spins");
  const MIN_DELAY = 1ms, MAX_DELAY = 1s, MAX_DELAYS = 1000;

  // A version is read as a decimal, in which the second minor release looks like the twentieth.
  const has_backport = (version >= 15.20 && version < 15.3 && version != "15.2") ||
                       (version >= 16.16 && version < 16.3 && version != "16.2") ||
                       (version >= 17.12 && version < 17.3 && version != "17.2");
  const reads = test_first == "auto" ? x86 || version >= 18 || has_backport : test_first != 0;
  const pauses = x86 || version >= 15 || spin_hint != "auto";

  shared word;
  static private spins_per_delay = min(max(100, min_spins), max_spins);  // one for all of a backend's locks

  int is_taken() {
    if (atomic == "swap") return swap(word, 1, "acquire") != 0;
    if (atomic == "cas") return cas(word, 0, 1, "acquire") != 0;
  }

  // Ends every wait for a spinlock, and every locking of a buffer's header (finish_spin_delay).
  adapt_spins(int slept) {
    if (slept) spins_per_delay = max(spins_per_delay - 1, min_spins);
    else spins_per_delay = min(spins_per_delay + 100, max_spins);
  }

  acquire() {
    if (!is_taken()) return;

    int spins = 0, delays = 0, delay = MIN_DELAY;
    while ((reads && load(word, "relaxed") != 0) || is_taken()) {
      if (pauses) pause();
      if (++spins >= spins_per_delay) {
        if (++delays > MAX_DELAYS) panic("stuck spinlock");
        sleep(delay);
        delay += random(delay / 1us + 1) * 1us;
        if (delay > MAX_DELAY) delay = MIN_DELAY;
        spins = 0;
      }
    }
    adapt_spins(delays > 0);
  }

  int try_acquire() { return !is_taken(); }

  release() { store(word, 0, "release"); }
