title: What testing before the swap saves on 96 Graviton4 cores, and where it does not
description: |
  long-hold: a TAS holder's release queues behind the waiters' swaps (see hold). TTAS waiters
    read their own copies, and have settled by the time of the release.
  long-think: the lock is mostly free, yet one stall can leave a queue that never clears.
  saturated: every release starts a rush of TTAS waiters, so its gain depends on the machine.
  tiny-section: the holder is often done before its line can be taken, which narrows the gap.
  few-threads: there is hardly a queue to shorten.
  TTAS's win at long-hold survives the machine's estimates. `sensitivity` says which others do.
machine: graviton4
workload: critical-section
warmup: 1ms
duration: 5ms
cases:
  long-hold: {workload.think: 200ns, workload.hold: 4us, workload.lines: 0}
  long-think: {workload.think: 100us, workload.hold: 200ns, workload.shares_line: true}
  saturated: {workload.think: 200ns, workload.hold: 50ns}
  tiny-section: {workload.think: 200ns, workload.hold: 0, workload.lines: 0}
  few-threads: {threads: 4, workload.think: 2us, workload.hold: 200ns, workload.shares_line: true}
sweep:
  lock: [tas, ttas]
baseline: {lock: tas}
