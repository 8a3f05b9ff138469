title: What testing before the swap saves on 96 Graviton4 cores, and where it does not
description: |
  long-think: the lock is mostly free, yet after one stall TAS never recovers, because the holder's
    own stores queue behind the waiters' swaps (see hold). TTAS waiters read their own copies.
  saturated: both collapse. Every release starts a rush of waiters, which TTAS does not cure.
  tiny-section: the holder is done before its line can be taken, so testing first saves nothing.
  few-threads: there is hardly a queue to shorten.
machine: graviton4
workload: critical-section
warmup: 1ms
duration: 5ms
cases:
  long-think: {workload.think: 100us, workload.hold: 200ns, workload.shares_line: true}
  saturated: {workload.think: 200ns, workload.hold: 50ns}
  tiny-section: {workload.think: 200ns, workload.hold: 0, workload.lines: 0}
  few-threads: {threads: 4, workload.think: 2us, workload.hold: 200ns, workload.shares_line: true}
sweep:
  lock: [tas, ttas]
baseline: {lock: tas}
