format: 1
title: The preempted holder and PREEMPT_LAZY
experiment:
  machine: toy
  kernel: linux-7.2
  threads: 20
  cpus: 3
  warmup: 5ms
  duration: 300ms
  replicas: 1
  lock: &spinlock
    code: |
      shared word;

      acquire() {
        while (swap(word, 1) != 0) {
          while (load(word) != 0) pause();
        }
      }

      release() { store(word, 0); }
  workload: &server {use: service, wait: 700us, think: 100us, faults: 1}
  cases: &modes
    Full: {kernel.preempt: full}
    Lazy: {kernel.preempt: lazy}

chapters:
  - moment: start
    title: More threads than cores
    text: >-
      A server's threads wait for clients, compute, and briefly take a spinlock, under which they touch a new page of
      memory. When a thread wakes, Linux may decide that a running one should give way. The two runs differ only in
      when that happens: at once (PREEMPT_FULL), or at the thread's next return from the kernel (PREEMPT_LAZY).
  - moment: preemption
    case: Full
    title: "Full: stopped anywhere"
    text: >-
      {who} is stopped as soon as the kernel decides on it, wherever it happens to be. Threads spend very little of their time
      holding the lock, so it is almost surely somewhere else. It waits {duration} for a core, and holds nobody up.
  - moment: holder-fault
    case: Full
    title: "Full: a harmless fault"
    text: >-
      {who} holds the lock and takes a page fault. Any preemption that was due has already happened, so on its way back
      from the kernel nothing is pending. It releases the lock {duration} later.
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
      In {duration}, PREEMPT_FULL finished {Full.operations:operation}, and PREEMPT_LAZY {Lazy.operations}. No rule aims
      at holders: laziness moves each preemption to the next kernel exit, and here that is in the lock. This stretch was
      chosen because it has such a preemption, so go on to see how common they are.

curve:
  title: Over a longer run
  text: >-
    With {at} threads, each operation suffers {Full} holder preemptions under PREEMPT_FULL, and {Lazy} under
    PREEMPT_LAZY. `spinlab run lazy-service` shows what that does to a server, and `spinlab run preempt-lazy` shows the
    same chain of causes in PostgreSQL on 96 cores.
  experiment:
    title: The same server on four cores
    machine: toy
    kernel: linux-7.2
    lock: *spinlock
    workload: *server
    warmup: 20ms
    duration: 500ms
    replicas: 2
    cases: *modes
    sweep:
      threads: [4, 8, 12, 16, 20, 24]
  metric: holder_preemptions_per_op
