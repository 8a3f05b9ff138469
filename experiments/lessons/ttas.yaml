format: 1
title: "Look before you swap: TAS and TTAS"
experiment:
  machine: toy
  threads: 4
  warmup: 0
  duration: 10us
  workload:
    code: |
      const arrival = 10ns + thread_id() * 60ns;
      lock guard;
      shared data beside guard;  // on the lock's own line

      setup() {
        work(arrival);  // not here yet
      }

      loop() {
        acquire(guard);
        for (int i = 0; i < 4; i++) {
          work(100ns);  // the critical section
          load(data);
        }
        release(guard);
        work(300ns);  // something else
      }
  cases:
    TAS: {lock: tas}
    TTAS:
      lock:
        code: |
          shared word;

          acquire() {
            while (swap(word, 1) != 0) {
              while (load(word) != 0) pause();
            }
          }

          release() { store(word, 0); }
length: 4.5us

chapters:
  - moment: start
    title: Two ways to wait
    text: >-
      A spinlock is one word of memory: 0 means free, and 1 means taken. Test-and-set (TAS) swaps a 1 into the word,
      again and again, until it gets a 0 back. Test-and-test-and-set (TTAS) also tries one swap when it arrives. But if
      that fails, it only reads the word, and swaps again when it looks free. The same program runs with both locks.
  - moment: acquisition
    case: TAS
    title: Taking the lock
    text: >-
      Each core works on its own copy of the cache line that holds the word. To write, it must have the only copy:
      the state Modified. {who} asked the line's home for it, swapped, and got a 0 back, so the lock is its own.
      So far TAS and TTAS are the same.
  - moment: wasted-atomic
    case: TAS
    title: A failed swap is still a write
    text: >-
      {who} swaps too, and gets a 1 back: taken. Yet a swap is a write, so it first had to pull the line out of
      another core's cache, which took {duration}. TTAS pays that too, for its one swap on arrival. A TAS waiter
      goes on paying it for as long as it waits.
  - moment: stalled-holder
    case: TAS
    title: The holder loses its data
    text: >-
      The data that the lock guards lies on the lock's own line, as it often does. {who} holds the lock and wants to read
      that data, but a waiter's swap has taken the line away. A load that would take 1 ns will take {duration}, and the
      lock stays taken all that time.
  - moment: queued-release
    case: TAS
    title: The holder queues too
    text: >-
      {who} has finished, and only has to store a 0. But a swap has cost it the line again, and the home cannot
      know that this request is the one that matters. The release must wait behind {count:useless swap}, and will take
      {duration}: waiting in this way delays the very thing that is awaited.
    otherwise: >-
      In this run no release finds a queue at the home. With more waiters it would, since they keep taking the line
      from each other.
  - moment: cached-wait
    case: TTAS
    title: Waiting for free
    text: >-
      A TTAS waiter only reads, and a read takes the line from nobody. {who} is reading its own copy, which is {state}.
      In this wait it does so {count:time} in {duration}, and sends no message at all. Any number of cores can have a
      copy to read, the holder among them.
  - moment: rush
    case: TTAS
    title: The rush
    text: >-
      This is what TTAS does not cure. {who}'s release invalidated the waiters' copies, so each has read the line
      again, has seen a 0, and now swaps. Only one can win. In all, that makes {count:request} over {duration}, for one
      hand-off. With a short critical section, the rush would never have time to end.
    otherwise: >-
      With only one waiter, a release sets off no race. With more waiters, all of them ask for the line at once, and that
      is what TTAS does not cure: try more cores.
  - moment: end
    title: The score
    text: >-
      In {duration}, TAS sent {TAS.requests:request} and finished {TAS.operations:operation}. TTAS sent
      {TTAS.requests} and finished {TTAS.operations}. One waiter does a TAS holder little harm, but each further one
      lengthens the queue in which the holder must stand. Compare two, three and four cores, and then go on.

curve:
  title: On 96 cores
  text: >-
    PostgreSQL can count every query under one spinlock. Up to {level} clients few wait at once, so how they wait hardly
    matters, and the two lines lie together. Beyond that, TAS's waiters delay the holder, which makes more waiters. With
    {at} clients TTAS gives {TTAS/TAS} the throughput of TAS, and on the real Graviton4 it gave {published.TTAS/TAS}.
    The workload is fitted to TTAS's rate.
  experiment:
    title: pg_stat_statements on a 96-core Graviton4, one thread per client
    machine: graviton4
    workload: pg-stat-statements
    warmup: 20ms
    duration: 40ms
    replicas: 2
    start: stampede
    cases:
      TAS: {lock.test_first: false}
      TTAS: {lock.test_first: true}
    sweep:
      threads: [8, 32, 64, 96, 160, 256]
  at: 256
  published:
    source: >-
      Nathan Bossart, "use a non-locking initial test in TAS_SPIN on AArch64", pgsql-hackers, 2024-10-22 and
      2025-01-08. Transactions per second of pgbench select-only, with track_planning on, on a c8g.24xlarge.
    values: {TAS: 74135, TTAS: 549463}
