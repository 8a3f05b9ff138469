title: A missing barrier, and why no test on x86 finds it
lock:
  name: spinlock
  code: |
    shared word;

    acquire() {
      while (swap(word, 1, "acquire") != 0) pause();
    }

    release() {
      store(word, 0, "relaxed");
    }
checks:
  - heading: The lock looks right
    text: >-
      This lock is freed by a `"relaxed"` store, one that promises nothing about the accesses round it. If threads
      only took turns, with each write seen by all at once, that would not matter. x86 keeps a thread's stores
      in order, so tests pass there too.
    memory: sc
    threads: 2
    rounds: 1
  - heading: The store can overtake the data
    text: >-
      Arm, or a compiler, may let the store that frees the lock go ahead of the writes that were made under it.
      The two threads below never hold the lock together, and yet the second may read the data as it was before
      the first changed it. An update is lost.
    threads: 2
    rounds: 1
  - heading: A release needs an acquire
    text: >-
      A `"release"` store carries with it all that its thread did before. But only a read that acquires picks that
      up. Here the store releases and the swap is `"relaxed"`, so the second thread may read the data early.
    lock:
      name: spinlock
      code: |
        shared word;

        acquire() {
          while (swap(word, 1, "relaxed") != 0) pause();
        }

        release() {
          store(word, 0, "release");
        }
    threads: 2
    rounds: 1
  - heading: The pair together
    text: >-
      When an acquiring swap reads a releasing store, one critical section happens before the next.
    lock:
      name: spinlock
      code: |
        shared word;

        acquire() {
          while (swap(word, 1, "acquire") != 0) pause();
        }

        release() {
          store(word, 0, "release");  // the fix
        }
  - heading: A fence does as well
    text: >-
      A release fence lends its order to the relaxed stores that follow it. To find the weakest orders that a
      lock of your own needs, run `spinlab check mine.yaml --relax`.
    lock:
      name: spinlock
      code: |
        shared word;

        acquire() {
          while (swap(word, 1, "acquire") != 0) pause();
        }

        release() {
          fence("release");  // another fix
          store(word, 0, "relaxed");
        }
