title: Unpinned threads increment one word, on six Zen 3 chiplets
description: perfbook's count_atomic. `spinlab validate counter-milan` puts its measurements beside it.
machine: epyc-7r13
cpus: 0-47,96-143
kernel: linux-6.1
workload: {use: counter, method: add}
start: calm
warmup: 30us
duration: 200us
replicas: 4
sweep:
  threads: [1, 2, 4, 8, 16, 32, 64, 96]
