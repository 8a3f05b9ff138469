format: 1
title: MESI and false sharing
experiment:
  machine: toy
  threads: 2
  warmup: 0
  duration: 10us
  workload: &counters
    params: {padded: false}
    code: |
      const me = thread_id();
      shared counters;
      if (padded) shared count[threads];           // a line for each
      else shared count[threads] beside counters;  // all on one line

      setup() {
        work(10ns + me * 70ns);  // not here yet
      }

      loop() {
        int mine = load(count[me]);
        store(count[me], mine + 1);
        work(40ns);
      }
  cases: &layouts
    One line: {workload.padded: false}
    Padded: {workload.padded: true}
length: 1.2us

chapters:
  - moment: start
    title: Private counters
    text: >-
      Each core adds to a counter of its own, and never looks at another's. In one run the counters lie side by side,
      on one cache line. In the other they are padded apart, with a line each. Every copy of a line is
      {states} ({protocol}). They all start Invalid.
  - moment: miss
    case: One line
    title: Invalid
    text: >-
      {who} wants to load its counter, but has no copy of the line. It sends a request to the line's home and can do
      nothing until the answer comes, {duration} from now.
  - moment: exclusive-read
    case: One line
    title: Exclusive
    text: >-
      No other cache has the line, so {who} gets it Exclusive, though it asked only to read. That is a bet that it
      will write next.
    otherwise: In this run no reader gets a line Exclusive. The protocol MSI has no such state.
  - moment: silent-write
    case: One line
    title: Modified
    text: >-
      The bet pays off. Nobody else has a copy that could go stale, so {who} writes at once and tells no one. Its copy
      is now Modified: newer than memory.
    otherwise: With no Exclusive copy, even a line's only reader must ask the home again before it writes.
  - moment: shared-read
    case: One line
    title: Shared
    text: >-
      {who} loads its own counter, which is on the same line. The newest data was in another core's cache, so the home
      had that core send it over. This copy is now {state}, and that core's is {other_state}. Neither may be written.
  - moment: invalidation
    case: One line
    title: One writer at a time
    text: >-
      To store, {who} must have the only copy. The home invalidated {count:other copy} first, and the store took
      {duration}. That is all of {protocol}: many readers or one writer, never both.
  - moment: false-sharing
    case: One line
    title: False sharing
    text: >-
      Caches track lines, not variables. {who} has just taken the line from a core whose counter it never touches.
      That has now happened {count:time}. With padding, a core that has written its line keeps it Modified for good.
  - moment: end
    title: The score
    text: >-
      In {duration}, the counters on one line needed {One line.requests:request} for {One line.operations:increment}.
      The padded ones needed {Padded.requests} for {Padded.operations}. The code is the same; only the addresses differ.

curve:
  title: On more cores
  text: >-
    The same loop on a simulated Graviton4. Each padded counter adds its own throughput, but one line can be written by
    only one core at a time. With {at} threads, padding is worth {Padded/One line}.
  experiment:
    title: Private counters on a Graviton4
    machine: graviton4
    workload: *counters
    warmup: 100us
    duration: 500us
    cases: *layouts
    sweep:
      threads: [1, 2, 3, 4, 5, 6, 7]
