title: TAS against CAS on exclusives, in a bare spin loop
description: Each thread does 100 rounds on Kunpeng 920. `spinlab validate tas-against-cas` adds the measurements.
machine: kunpeng920
kernel: linux-6.1
workload: crc-loop
atomics: llsc
lock.spin_hint: none
iterations: 100
start: calm
replicas: 2
sweep:
  threads: [128, 256]  # the real test went on to 512 and 1024
  lock: [tas, cas]
baseline: {lock: tas}
