title: Ticket against TAS
machine: toy
warmup: 5us
duration: 40us
replicas: 2
threads: 2
sweep: {lock: [tas, ticket]}
baseline: {lock: tas}
workload: {use: critical-section, think: 200ns, ranges: {hold: 20ns..400ns}}
