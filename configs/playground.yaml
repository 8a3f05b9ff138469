# What the playground offers beside its exercises.
format: 1
# The locks that are drawn beside the student's, by the names that the page gives them. A story opens beside the last.
rivals: {TAS: tas, TTAS: ttas}
# The workloads to choose from, besides the default, each with a load under which the modes of preemption differ.
workloads:
  service: {workload.faults: 1, threads: 16, cpus: 4, warmup: 5ms, duration: 300ms}
