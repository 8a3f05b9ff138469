# spinlab search fleet-backoff --vary lock.min_pauses=1..4096 --vary lock.max_pauses=16..16384 \
#   --maximize ops_per_s --require 'wait_p99_ns<=200us'
title: One backoff for a fleet of four machines
lock: backoff
workload: {use: critical-section, hold: 100ns, think: 1us}
threads: 32
warmup: 500us
duration: 3ms
replicas: 4
sweep:
  machine: [graviton3, graviton4, xeon-8375c, epyc-7r13]
