description: Linux 6.8, with EEVDF and voluntary preemption, as in Ubuntu 24.04
use: linux-7.0

preempt: voluntary
base_slice: 750us
delayed_dequeue: false

sources:
  preempt: "sourced: the default of Ubuntu's kernels; lazy preemption came later"
  base_slice: "sourced: Linux 6.8, kernel/sched/fair.c"
  delayed_dequeue: "sourced: it came in Linux 6.12"
