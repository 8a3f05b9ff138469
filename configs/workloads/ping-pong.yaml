description: Threads pass one flag round by compare-and-swap; an operation is one hand-off
defaults:
  threads: 2
code: |
  const me = thread_id();
  shared turn;

  loop() {
    while (cas(turn, me, (me + 1) % threads) != me) {}
  }
