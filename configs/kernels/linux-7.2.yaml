description: Linux 7.2, with EEVDF and lazy preemption. On x86 a timer ends each slice
use: linux-7.0

exact_sleeper_lag: true
hrtick: true

sources:
  exact_sleeper_lag: "sourced: Linux 7.2.12, update_entity_lag and requeue_delayed_entity in kernel/sched/fair.c"
  hrtick: "sourced: Linux 7.2.12, kernel/sched/features.h; it needs GENERIC_ENTRY (kernel/time/Kconfig), which arm64 lacks"
