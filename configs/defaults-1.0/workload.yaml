# The default workload of version 1.0, for the experiments that it saved without one. Never change it.
description: Take one lock, write some lines, hold it, release it, and think
params: {hold: 100ns, think: 1us, lines: 1, shares_line: false, distribution: fixed}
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
name: critical-section
