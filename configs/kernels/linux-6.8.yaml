description: Linux 6.8, with EEVDF, voluntary preemption and 1000 Hz, as in Ubuntu 24.04
use: linux-7.0

preempt: voluntary
preempt_modes: [none, voluntary, full]
hz: 1000
base_slice: 750us
delayed_dequeue: false
idle_balance_backoff: false
throttle_on_return: false

sources:
  preempt: "sourced: the default of Ubuntu's kernels"
  preempt_modes: "sourced: lazy preemption came in Linux 6.13"
  hz: "sourced: Ubuntu 24.04's generic kernels"
  base_slice: "sourced: Linux 6.8, kernel/sched/fair.c"
  delayed_dequeue: "sourced: it came in Linux 6.12"
  idle_balance_backoff: "sourced: NI_RANDOM came later"
  throttle_on_return: "sourced: it came later"
