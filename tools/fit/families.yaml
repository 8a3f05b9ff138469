# What `tools/fit/run machines` fits. docs/validation.md has the method.
# A machine's file names its family, and model/machine/contention_keys.cpp has the keys with their ranges.

samples: 420
shorter:
  cas-bench: {warmup: 20us, duration: 200us, replicas: 2}
  counter: &brief {warmup: 30us, duration: 120us, replicas: 1}
  counter-apple: {iterations: 1000, replicas: 1}
  counter-milan: {warmup: 10us, duration: 30us, replicas: 1}
  counter-xeon: {iterations: 200, replicas: 1}
  counter-zen4: {iterations: 1500, replicas: 1}
  desktop-spinlocks: {iterations: 1500, replicas: 1}
  fair-locks: {warmup: 10us, duration: 40us, replicas: 1}
  file-table-lock: {warmup: 25us, duration: 40us, replicas: 2}
  glibc-backoff: {iterations: 40, replicas: 1}
  go-atomics: *brief
  lockhammer: &lockhammer {iterations: 30, replicas: 1}
  lockhammer-two-sockets: *lockhammer
  lockhammer-zen: *lockhammer
  openmp-atomic: {iterations: 200, replicas: 1}

# Every family fitted better with random arbitration.
left_alone: [arbitration]
own_tenure: [efficiency]

# These have too few curves to decide every key, so each one's fit also sees the other's, at a quarter of the weight.
kin: {zen1: zen3, zen3: zen1}

# One value of each serves all machines. Their ranges are in configs/kernels/linux-6.1.yaml.
kernel: [futex_misses, futex_hold, syscall, wake_up]

# A longer request_delay would lengthen the measured hand-off between neighbours. At most 0 leaves a key as it is:
# beside `tenure_share`, fits gave `tenure` next to nothing on all but Apple's cores.
at_most:
  apple: {request_delay: 10 cycles}
  cortex-a72: {tenure: 0}
  intel: {tenure: 0, request_delay: 28 cycles}
  zen1: {tenure: 0, request_delay: 10 cycles}
  zen3: {tenure: 0, request_delay: 10 cycles}
  # No TTAS curve has over 16 cores. With a longer occupancy it would lose clearly to TAS on 96, which nobody has reported.
  neoverse: {tenure: 0, request_delay: 10 cycles, read_occupancy: 40 cycles}
