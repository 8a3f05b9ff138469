title: Threads lock their own files, and meet only at the spinlock over the table of descriptors
description: will-it-scale's lock1_threads. `spinlab validate file-table-lock` puts the measurements beside it.
lock: qspinlock
placement: compact
start: calm
warmup: 40us
duration: 300us
replicas: 4
workload:
  params: {system_calls: 785ns}
  sources:
    system_calls: "estimated: what one thread takes for both calls, less 10 ns for the lock"
  code: |
    lock table_lock;
    shared descriptor;

    loop() {
      work(system_calls);
      acquire(table_lock);
      load(descriptor, "relaxed");
      release(table_lock);
    }
cases:
  arm: {machine: ampere-altra}
  x86: {machine: xeon-w9-3475x, workload.system_calls: 454ns}
sweep:
  threads: [4, 8, 16, 32]
