title: What testing before the swap saves on 96 Graviton4 cores, and where it does not
machine: graviton4
workload: critical-section
warmup: 1ms
duration: 5ms
cases:
  long-think: {workload.think: 100us, workload.hold: 200ns, workload.shares_line: true}
  saturated: {workload.think: 0, workload.hold: 0, workload.lines: 0}
  few-threads: {threads: 4, workload.think: 2us, workload.hold: 200ns, workload.shares_line: true}
sweep:
  lock: [tas, ttas]
baseline: {lock: tas}
