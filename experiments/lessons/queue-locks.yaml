format: 1
title: Why queue locks scale
experiment:
  machine: toy
  threads: 4
  warmup: 0
  duration: 10us
  workload:
    code: |
      const arrival = 10ns + thread_id() * 60ns;
      lock guard;

      setup() {
        work(arrival);  // not here yet
      }

      loop() {
        acquire(guard);
        work(500ns);  // the critical section
        release(guard);
        work(100ns);  // something else
      }
  cases: &locks
    Ticket: {lock: ticket}
    MCS: {lock: mcs}
length: 2.6us

chapters:
  - moment: start
    title: Two fair locks
    text: >-
      Both locks serve waiters in the order of their arrival. With a ticket lock, each takes a number and watches one
      shared word, `serving`. With the lock of Mellor-Crummey and Scott (MCS), each joins a linked queue and watches
      a word of its own, `waiting[me]`, on a cache line of its own.
  - moment: cached-wait
    case: Ticket
    title: Everyone watches one line
    text: >-
      Waiting is free while nothing changes: {who} reads its own copy {count:time} with no message. But every
      waiter has a copy of the same line, so every write to it disturbs them all.
  - moment: hand-off
    case: Ticket
    title: A release tells everyone
    text: >-
      {who}'s release concerns only the next in line, yet it takes the line from every core that watches it: here
      {count:waiter}. Every waiter must ask the home again, whether or not its turn has come.
  - moment: cached-wait
    case: MCS
    title: Each watches its own line
    text: >-
      Joining the queue took {who} a few trips: it swapped itself into `tail` and told its predecessor. Now it reads its
      own line, {count:time} in a row, and no other waiter has any use for that line.
  - moment: hand-off
    case: MCS
    title: A release tells one core
    text: >-
      {who} writes only to its successor's line, and so disturbs {count:waiter}. Any others in the queue notice
      nothing. A hand-off costs the same few trips however many cores wait.
  - moment: end
    title: The score
    text: >-
      The ticket lock sent {Ticket.requests:request} for {Ticket.operations:operation}, and MCS sent {MCS.requests} for
      {MCS.operations}. On two cores, keeping a queue can cost more than it saves. What matters is which of the two
      figures grows with the number of waiters.

curve:
  title: On 96 cores
  text: >-
    From the left of this chart to {at} threads, the requests for each operation go from {Ticket.first} to {Ticket}
    with a ticket lock, and from {MCS.first} to {MCS} with MCS. That is why Linux's own spinlock is a queue lock.
  experiment:
    title: A busy lock on a Graviton4
    machine: graviton4
    workload: {use: critical-section, hold: 100ns, think: 100ns, lines: 0}
    warmup: 200us
    duration: 2ms
    cases: *locks
    sweep:
      threads: [2, 16, 32, 48, 64, 96]
  metric: requests_per_op
