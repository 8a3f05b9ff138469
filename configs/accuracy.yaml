# Errors against published measurements. tools/fit/run writes this file, and docs/validation.md explains it.
fitted: {points: 329, median: 0.150, ninetieth_percentile: 0.485}
lock_left_out: {points: 329, median: 0.212, ninetieth_percentile: 0.689}
host_left_out: {points: 329, median: 0.286, ninetieth_percentile: 1.704}
quick: {median: 0.158, mean_log: 0.184}
