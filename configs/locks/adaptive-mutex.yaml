description: glibc's adaptive pthread mutex, which spins for about twice the usual wait before it sleeps
params:
  max_spins: 100
sources:
  max_spins: "sourced: glibc 2.36"
code: |
  const FREE = 0, HELD = 1, CONTENDED = 2;
  shared word;
  shared usual_spins beside word;

  sleep_until_acquired() {
    if (cas(word, FREE, HELD, "acquire") == FREE) return;
    while (swap(word, CONTENDED, "acquire") != FREE) futex_wait(word, CONTENDED);
  }

  acquire() {
    if (cas(word, FREE, HELD, "acquire") == FREE) return;
    int spins = 0, budget = min(max_spins, 2 * load(usual_spins, "relaxed") + 10);
    do {
      if (++spins > budget) {
        sleep_until_acquired();
        break;
      }
      pause();
    } while (load(word, "relaxed") != FREE || cas(word, FREE, HELD, "acquire") != FREE);
    int usual = load(usual_spins, "relaxed");
    store(usual_spins, usual + (spins - usual) / 8, "relaxed");
  }

  int try_acquire() { return cas(word, FREE, HELD, "acquire") == FREE; }

  release() {
    if (swap(word, FREE, "release") == CONTENDED) futex_wake(word, 1);
  }
