# Errors against published measurements. tools/fit/run writes this file, and docs/validation.md explains it.
fitted: {points: 329, median: 0.160, ninetieth_percentile: 0.492}
lock_left_out: {points: 329, median: 0.212, ninetieth_percentile: 0.692}
host_left_out: {points: 329, median: 0.311, ninetieth_percentile: 1.670}
quick: {median: 0.153, mean_log: 0.183}
