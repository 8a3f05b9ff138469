description: Take one lock, write some lines, hold it, release it, and think
params:
  hold: 100ns          # work under the lock, after the writes
  think: 1us           # work between a release and the next acquire
  lines: 1             # shared cache lines written under the lock
  shares_line: false   # the first of them is the lock's own line
  distribution: fixed  # or exponential, with hold and think as the means
sources:
  hold: "estimated: a short update"
  think: "estimated: short enough that about ten threads saturate the lock"
  lines: "estimated: one small structure"
  shares_line: "estimated: a padded lock"
  distribution: "estimated: as in most microbenchmarks"
ranges:
  hold: 50ns..200ns
  think: 500ns..2us
  lines: 1..2
  shares_line: [false, true]
  distribution: [fixed, exponential]
code: |
  require(lines >= 0, "a count cannot be negative");
  const on_lock_line = shares_line && lines > 0, other_lines = lines - on_lock_line;

  lock guard;
  if (on_lock_line) shared neighbour beside guard;
  shared data[other_lines];

  spend(int time) {
    if (distribution == "fixed") work(time);
    if (distribution == "exponential") work(random_exponential(time));
  }

  loop() {
    acquire(guard);
    if (on_lock_line) store(neighbour, thread_id());
    for (int i = 0; i < other_lines; i++) store(data[i], thread_id());
    spend(hold);
    release(guard);
    spend(think);
  }
