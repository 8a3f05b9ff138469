description: glibc 2.36's adaptive pthread mutex, which spins for about twice the usual wait before it sleeps
params:
  max_spins: 100
  max_backoff: 16  # the most pauses in a round, before jitter, on x86; 1 is glibc before 2.36
sources:
  max_spins: "sourced: glibc 2.36"
  max_backoff: "sourced: glibc 2.36, pthread_mutex_backoff.h for x86-64"
code: |
  require(max_backoff >= 1 && (max_backoff & (max_backoff - 1)) == 0, "max_backoff is a power of two");
  include "glibc-mutex";
  // Only x86-64 backs off, and on Arm glibc has no spin hint.
  const MAX_BACKOFF = x86 ? max_backoff : 1, pauses = x86 || spin_hint != "auto";
  shared usual_spins beside word;

  spin_then_sleep() {
    int spins = 0, budget = min(max_spins, 2 * load(usual_spins, "relaxed") + 10);
    int backoff = 1, jitter = MAX_BACKOFF > 1 ? random(MAX_BACKOFF) : 0;
    do {
      int count = backoff + (jitter & (backoff - 1));
      spins += count;
      if (spins >= budget) {
        take_or_sleep();
        break;
      }
      if (pauses) for (int i = 0; i < count; i++) pause();
      backoff = min(2 * backoff, MAX_BACKOFF);
    } while (load(u32(word, 0), "relaxed") != FREE || !take_if_free());
    int usual = load(usual_spins, "relaxed");
    store(usual_spins, usual + (spins - usual) / 8, "relaxed");
  }

  acquire() {
    read_kind();
    if (!take_if_free()) spin_then_sleep();
    set_owner(thread_id() + 1);
  }
