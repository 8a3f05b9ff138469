description: Read one word under the lock, over and over (Tom Lane's test of PostgreSQL's spinlock)
params:
  call_time: 0.75ns  # the mean for the loop and the call; were it fixed, a waiter could always arrive at the same point
sources:
  call_time: "fitted: to Tom Lane's runs with 1 and 4 clients on the M1"
code: |
  lock guard;
  shared value beside guard;

  loop() {
    acquire(guard);
    load(value);
    release(guard);
    work(random_exponential(call_time));
  }
