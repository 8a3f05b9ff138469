title: TTAS with backoff, a ticket lock and an array lock, on Apple's cores
description: The dodos kernel's multicore trial. `spinlab validate fair-locks` puts its measurements beside it.
machine: m3-pro
cpus: 0-9
placement: compact  # macOS fills the performance cores first
start: calm
warmup: 30us
duration: 400us
replicas: 4
workload:
  params: {hold: 50ns, gap: 0ns, tick: 41.667ns, clock_cost: 16.6ns}
  sources:
    tick: "sourced: printed by the benchmark"
    clock_cost: "sourced: printed by the benchmark"
  code: |
    lock guard;
    shared cells[16];

    int read_clock() {
      work(clock_cost);
      int time = now();
      return time - time % tick;
    }

    spin_for(int span) {
      for (int deadline = read_clock() + span; read_clock() < deadline;) work(16 cycles);
    }

    loop() {
      // The gap goes in pieces of 100 ns, and each is timed.
      int owed = gap;
      do {
        int before = read_clock();
        if (owed > 0) spin_for(min(owed, 100ns));
        owed -= read_clock() - before;
      } while (owed > 0);
      read_clock();

      acquire(guard);
      int start = random(16);
      for (int at = start; at < start + 4; at++) store(cells[at % 16], load(cells[at % 16], "relaxed") + 1, "relaxed");
      spin_for(hold);
      release(guard);
      read_clock();
    }
parts:
  lock:
    ttas-doubling:
      code: |
        shared flag;

        acquire() {
          int delay = 1;
          while (load(flag, "relaxed") != 0 || swap(flag, 1, "acquire") != 0) {
            for (int left = delay; left > 0; left--) pause();
            if (delay < 256) delay *= 2;
          }
        }

        release() { store(flag, 0, "release"); }
    ticket-on-two-lines:
      code: |
        shared issued;
        shared called;
        private ticket;

        acquire() {
          ticket = fetch_add(issued, 1, "relaxed");
          while (load(called, "acquire") != ticket) pause();
        }

        release() { store(called, ticket + 1, "release"); }
    array:
      description: Anderson's lock, in which each waiter polls a slot of its own
      code: |
        const SLOTS = 64;
        shared issued;
        shared admits[SLOTS];  // the ticket that may enter
        private ticket;

        acquire() {
          ticket = fetch_add(issued, 1, "relaxed");
          while (load(admits[ticket % SLOTS], "acquire") != ticket) pause();
          store(admits[ticket % SLOTS], -1, "relaxed");
        }

        release() { store(admits[(ticket + 1) % SLOTS], ticket + 1, "release"); }
cases:
  ttas_backoff: {lock: ttas-doubling}
  ticket: {lock: ticket-on-two-lines}
  anderson: {lock: array}
sweep:
  threads: [2, 3, 4, 6, 8]
