description: Read one word under the lock, over and over (Tom Lane's test of PostgreSQL's spinlock)
params:
  call_time: 2.5ns   # the mean for the loop and the call; were it fixed, a waiter could always arrive at the same point
sources:
  call_time: "fitted: to Tom Lane's runs with 1 and 4 clients on the M1"
ranges:
  call_time: 1ns..4ns
code: |
  lock guard;
  shared value;  // in XLogCtlData it is lines away from its lock, and nothing writes it

  loop() {
    acquire(guard);
    load(value, "relaxed");
    release(guard);
    work(random_exponential(call_time));
  }
