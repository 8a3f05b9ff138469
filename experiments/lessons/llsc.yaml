format: 1
title: "Two ways to add: LL/SC and LSE"
experiment:
  machine: toy
  machine.coherence.exclusive_fetch: shared  # on some cores, a load-exclusive asks only to read
  threads: 3
  warmup: 0
  duration: 10us
  workload: &counter
    params: {pair: false}
    code: |
      shared count;

      setup() {
        work(10ns + thread_id() * 10ns);  // not here yet
      }

      loop() {
        if (pair) {
          int old;
          do old = load_exclusive(count);
          while (!store_exclusive(count, old + 1));
        } else {
          fetch_add(count, 1);
        }
        work(60ns);
      }
  cases: &ways
    LL/SC: {workload.pair: true}
    LSE: {workload.pair: false}
length: 1.5us

chapters:
  - moment: start
    title: A pair, or one instruction
    text: >-
      Every core adds to one counter. The first Arm cores did this with a pair: a load-exclusive (LL) reads and starts
      watching the line, and a store-exclusive (SC) writes only if no other core has written since. The Large System
      Extensions (LSE) brought single instructions that read, add and write in one go.
  - moment: shared-read
    case: LL/SC
    title: Several read at once
    text: >-
      On this machine a load-exclusive fetches the line like any other load. So {who} gets only a {state} copy, and
      other cores can read the same value. If each of them stored that value plus one, adds would be lost.
  - moment: invalidation
    case: LL/SC
    title: One store wins
    text: >-
      To store, {who} made a second trip to the home, which invalidated {count:other copy}. A core that loses its copy
      also loses its watch on the line, which is called its monitor.
  - moment: failed-exclusive
    case: LL/SC
    title: The others start again
    text: >-
      {who}'s monitor was cleared, so its store-exclusive stores nothing. That keeps the count right, but its trips
      were wasted and it must go back to the load. Nothing promises that it will win next time.
  - moment: invalidation
    case: LSE
    title: One trip that cannot fail
    text: >-
      With LSE, {who} asked for the only copy straight away, and added as soon as the line arrived. The trip may have to
      queue, and this one took {duration}, but it never has to try again.
  - moment: end
    title: The score
    text: >-
      In {duration}, LL/SC made {LL/SC.operations:add} with {LL/SC.requests:request} and
      {LL/SC.failed_exclusives:failed store}. LSE made {LSE.operations} with {LSE.requests:request}. A core can do better
      at LL/SC by fetching the only copy at the load, and keeping it for a moment.

curve:
  title: On more cores
  text: >-
    The more cores read before one of them stores, the more must start again. With {at} threads an add costs
    {LL/SC} requests with LL/SC, and {LSE} with LSE.
  experiment:
    title: One counter on a Graviton2, changed so that a load-exclusive asks only to read
    machine: graviton2
    machine.coherence.exclusive_fetch: shared
    workload: *counter
    warmup: 100us
    duration: 1ms
    cases: *ways
    sweep:
      threads: [2, 8, 16, 32, 48, 64]
  metric: requests_per_op
