# Errors against published measurements. tools/fit/run writes this file, and docs/validation.md explains it.
fitted: {points: 329, median: 0.154, ninetieth_percentile: 0.492}
lock_left_out: {points: 329, median: 0.178, ninetieth_percentile: 0.841}
host_left_out: {points: 329, median: 0.273, ninetieth_percentile: 1.411}
quick: {median: 0.151, mean_log: 0.173}
