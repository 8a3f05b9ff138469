title: Relaxed adds to one word, on all of an M3 Pro and on its efficiency cores
description: Sakshay Mahna's sweep. `spinlab validate counter-apple` puts his measurements beside it.
machine: m3-pro
placement: compact  # macOS fills the performance cores first
iterations: 3000  # of the real 1,000,000
start: calm
replicas: 4
workload:
  code: |
    shared total;

    loop() { fetch_add(total, 1, "relaxed"); }
cases:
  atomic_add: {cpus: 0-10}
  background: {cpus: 0-5}
sweep:
  threads: [1, 2, 3, 4, 5, 6]
