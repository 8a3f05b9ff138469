title: Saved parts, in shards
machine: machine.yaml
kernel: kernel.yaml
workload: workload.yaml
threads: 3
warmup: 20us
duration: 100us
replicas: 2
cases:
  saved: {lock: lock.yaml}
  queue: {lock: mcs}
  open: {lock: {code: "acquire() {} release() {}"}}
baseline: {case: queue}
