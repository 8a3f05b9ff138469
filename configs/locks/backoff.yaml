description: TTAS that pauses for a random time after each lost race, and doubles the bound (Anderson, 1990)
params:
  min_pauses: 8     # the bound after the first lost race
  max_pauses: 1024  # where the doubling stops
sources:
  min_pauses: "estimated: about two hand-offs of a line"
  max_pauses: "estimated: long enough for a hundred short critical sections"
ranges:
  min_pauses: 2..32
  max_pauses: 256..4096
code: |
  require(min_pauses >= 1, "a bound is at least 1");
  require(max_pauses >= min_pauses, "max_pauses cannot be below min_pauses");
  shared word;

  acquire() {
    int bound = min_pauses;
    while (swap(word, 1, "acquire") != 0) {
      for (int left = random(bound); left > 0; left--) pause();
      bound = min(2 * bound, max_pauses);
      while (load(word, "relaxed") != 0) pause();
    }
  }

  int try_acquire() { return load(word, "relaxed") == 0 && swap(word, 1, "acquire") == 0; }

  release() { store(word, 0, "release"); }
