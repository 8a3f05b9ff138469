title: What cures PostgreSQL's collapse under lazy preemption
description: >-
  Each case changes one thing in PostgreSQL 17.10 on Linux 7.2 with small pages, while the freelist lasts.
  `postgres-upgrade` ranks only those that an operator can apply.
machine: graviton4
kernel: linux-7.2
workload: pg-simple-update
workload.prewarmed: 0.5  # about what the published run implies
threads: 1024
start: calm
warmup: 200ms
duration: 300ms
replicas: 2
cases:
  stock: {}
  preempt-full: {kernel.preempt: full}
  ttas: {lock.test_first: true}
  huge-pages: {workload.huge_pages: true}
  slice-extension: {kernel.slice_extension: 5us}
  slice-extension-50us: {kernel.slice_extension: 50us}
  extension-not-after-faults: {kernel.slice_extension: 50us, kernel.extend_after_fault: false}
  hz-100: {kernel.hz: 100}
  hz-1000: {kernel.hz: 1000}
  fewer-clients: {threads: 128}
  futex-mutex: {lock: mutex}
  queue-lock: {lock: mcs}
baseline: {case: stock}
