description: A server thread waits for a request, computes, and takes a lock that sometimes faults or calls the kernel
defaults:
  kernel: linux-7.0
params:
  wait: 1ms        # the mean time from a reply to the thread's next request; it is asleep for that long
  wake: client     # who ends that sleep: a `client` on any CPU, or a `timer` or other interrupt on the thread's own
  think: 200us     # the mean CPU time of a request outside the lock, half before it and half after
  hold: 500ns      # work under the lock
  faults: 0.0      # the share of holds that take a minor page fault, at the cost `kernel.page_fault`
  calls: 0.0       # the share of holds that make a system call
  call_time: 2us   # in the kernel, for each such call
sources:
  wait: "estimated: a client in the same data centre that does some work of its own"
  wake: "estimated: requests come through a socket"
  think: "estimated: a short request"
  hold: "estimated: a few cache misses"
  faults: "estimated: none, unless the holder touches fresh memory"
  calls: "estimated: none, unless the holder logs or allocates"
  call_time: "estimated: a small write to a file"
ranges:
  wait: 0.5x..2x
  think: 0.5x..2x
  hold: 0.5x..2x
  call_time: 1us..10us
  wake: [client, timer]
  faults: 0..0.01
  calls: 0..0.01
code: |
  require(faults >= 0 && faults <= 1 && calls >= 0 && calls <= 1, "a share is from 0 to 1");

  lock guard;
  shared data;

  compute() { work(think / 4 + random(think / 2 + 1ps)); }

  loop() {
    if (wake == "client") wait_for_io(random_exponential(wait));
    if (wake == "timer") sleep(random_exponential(wait));
    compute();
    acquire(guard);
    store(data, thread_id());
    work(hold);
    if (chance(faults)) page_fault();
    if (chance(calls)) syscall(call_time);
    release(guard);
    compute();
  }
