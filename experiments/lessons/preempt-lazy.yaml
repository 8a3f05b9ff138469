format: 1
title: The preempted holder and PREEMPT_LAZY
experiment:
  machine: toy
  kernel: &linux {use: linux-7.0, hz: 1000}
  threads: 12
  cpus: 3
  warmup: 0
  duration: 5ms
  seed: 3  # a run in which a holder is preempted, on two, three and four cores
  lock: &spinlock
    code: |
      shared word;

      acquire() {
        while (swap(word, 1) != 0) {
          while (load(word) != 0) pause();
        }
      }

      release() { store(word, 0); }
  workload: &server
    code: |
      lock guard;

      loop() {
        wait_for_io(random_exponential(400us));  // for a client
        work(random_exponential(100us));         // on its query
        acquire(guard);
        page_fault();                            // a page's first use
        release(guard);
        work(20us);                              // on the reply
      }
  cases: &modes
    Prompt: {kernel.preempt: none}
    Lazy: {kernel.preempt: lazy}
length: 4ms

chapters:
  - moment: start
    title: More threads than cores
    text: >-
      A server's threads wait for clients, compute, and briefly take a spinlock, under which they touch a new page of
      memory. When a thread wakes, Linux may decide that a running one should give way. The two runs differ only in
      when that happens: at once (PREEMPT_NONE), or at the thread's next return from the kernel (PREEMPT_LAZY).
  - moment: preemption
    case: Prompt
    title: "Prompt: stopped anywhere"
    text: >-
      The kernel interrupts {who} straight away, wherever it happens to be. Threads spend very little of their time
      holding the lock, so it is almost surely somewhere else. It waits {duration} for a core, and holds nobody up.
  - moment: holder-preemption
    case: Lazy
    title: "Lazy: stopped in the lock"
    text: >-
      A lazy kernel sends no interrupt. It leaves a note, and acts on it when the thread next comes back from the kernel.
      For {who}, that is the page fault inside its critical section. So it loses its core at the worst possible place,
      with the lock in its hand.
  - moment: absent-holder
    case: Lazy
    title: Everyone else spins
    text: >-
      The holder is away for {duration}, and there is spinning on {count:core} for a lock that cannot come free.
      The kernel takes spinners for busy threads, so they fill the very cores that the holder needs, until their turns run out.
  - moment: end
    title: The score
    text: >-
      In {duration}, the prompt kernel preempted a holder {Prompt.holder_preemptions:time} and finished
      {Prompt.operations:operation}. The lazy one did so {Lazy.holder_preemptions:time} and finished {Lazy.operations}.
      No rule aims at holders: laziness moves each preemption to the next kernel exit, and here that is in the lock.

curve:
  title: Over a longer run
  text: >-
    The short run was picked for what happens in it, so here are many longer ones. With {at} threads, each operation suffers {Prompt} holder
    preemptions under the prompt kernel, and {Lazy} under the lazy one. `spinlab run preempt-lazy` shows the same chain of
    causes in PostgreSQL on 96 cores.
  experiment:
    title: The same server on four cores
    machine: toy
    kernel: *linux
    lock: *spinlock
    workload: *server
    warmup: 20ms
    duration: 300ms
    cases: *modes
    sweep:
      threads: [4, 8, 10, 12, 14, 16]
  metric: holder_preemptions_per_op
