title: Where lazy preemption helps a service with a spinlock, and where it hurts
description: >-
  Server threads outnumber the CPUs, and sleep between requests. Each point compares lazy preemption with full, the
  only other mode of Linux 7.0 on arm64 and x86. Lazy moves preemptions to where a thread next leaves the kernel: out of
  the lock if its holders never enter the kernel, and into it if they fault. Only a wake-up from another CPU is put off,
  so the modes hardly differ if an interrupt on the thread's own CPU wakes it.
machine: graviton3
cpus: 16
kernel: linux-7.0
workload: service
lock: ttas
threads: 128
start: calm
warmup: 100ms
duration: 1s
replicas: 6
cases:
  local-clients: {kernel.io_interrupt_percent: 0}
  network-clients: {kernel.io_interrupt_percent: 100}
  own-interrupt: {workload.wake: timer}
sweep:
  workload.faults: [0, 0.01, 0.05, 0.2]
  kernel.preempt: [full, lazy]
baseline: {kernel.preempt: full}
