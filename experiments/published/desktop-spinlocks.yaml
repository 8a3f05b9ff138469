title: Six spin locks round a counter, on four cores with SMT
description: From CoffeeBeforeArch's series. `spinlab validate desktop-spinlocks` puts his measurements beside it.
machine: i7-6700k
placement: spread  # the real threads are not pinned, and Linux fills cores before siblings
workload: {use: counter, shares_line: true}  # two locals of one function
iterations: 3000  # of the real 100,000
start: calm
replicas: 4
parts:
  lock:
    swap-to-release:
      description: A flag that is released by XCHG, as a sequentially consistent store is on x86
      params: {reads: true, first_delay: 0, longest_delay: 0}
      code: |
        shared flag;

        acquire() {
          int delay = first_delay;
          while (swap(flag, true)) {
            for (int held = reads; held; held = load(flag)) {
              for (int left = delay; left > 0; left--) pause();
              delay = min(delay + delay, longest_delay);
            }
          }
        }

        release() { swap(flag, false); }
    decrement:
      description: pthread_spin_lock as glibc writes it for x86, where the taker is whoever counts down from 1
      code: |
        shared tokens = 1;

        acquire() {
          while (fetch_add(tokens, -1) < 1) {
            pause();
            while (load(tokens) < 1) pause();
          }
        }

        release() { store(tokens, 1); }
cases:
  tas: {lock: swap-to-release, lock.reads: false}
  ttas: {lock: swap-to-release}
  four_pauses: {lock: swap-to-release, lock.first_delay: 4, lock.longest_delay: 4}
  exp_backoff: {lock: swap-to-release, lock.first_delay: 4, lock.longest_delay: 1024}
  ticket: {lock: ticket, lock.spin_hint: none}
  pthread_spin: {lock: decrement}
sweep:
  threads: [2, 4, 8]
