format: 1
title: Mend a missing barrier
task: >-
  This lock passes every run, since a run never reorders two stores. A real processor may. Press Check to see how
  the next holder can miss what the last one wrote, and then mend the lock.
hint: A `"relaxed"` store may be seen before the writes that precede it. A `"release"` store may not.
settings: {machine: toy, threads: 2, workload.hold: 300ns, workload.think: 200ns}
code: |
  shared word;

  acquire() {
    while (swap(word, 1, "acquire") != 0) {
      while (load(word, "relaxed") != 0) pause();
    }
  }

  release() { store(word, 0, "relaxed"); }
solution: |
  shared word;

  acquire() {
    while (swap(word, 1, "acquire") != 0) {
      while (load(word, "relaxed") != 0) pause();
    }
  }

  release() { store(word, 0, "release"); }
goals:
  - text: Pass the check under C11's memory model.
    check: c11
other_solutions:
  - why: A release fence before the relaxed store
    code: |
      shared word;
      acquire() { while (swap(word, 1, "acquire") != 0) { while (load(word, "relaxed") != 0) pause(); } }
      release() { fence("release"); store(word, 0, "relaxed"); }
wrong_answers:
  - why: The fence comes after the store
    code: |
      shared word;
      acquire() { while (swap(word, 1, "acquire") != 0) { while (load(word, "relaxed") != 0) pause(); } }
      release() { store(word, 0, "relaxed"); fence("release"); }
  - why: A delay orders nothing
    code: |
      shared word;
      acquire() { while (swap(word, 1, "acquire") != 0) { while (load(word, "relaxed") != 0) pause(); } }
      release() { work(1us); store(word, 0, "relaxed"); }
