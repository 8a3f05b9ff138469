# Errors against published measurements. tools/fit/run writes this file, and docs/validation.md explains it.
fitted: {points: 329, median: 0.158, ninetieth_percentile: 0.521}
lock_left_out: {points: 329, median: 0.209, ninetieth_percentile: 0.681}
host_left_out: {points: 329, median: 0.297, ninetieth_percentile: 1.449}
quick: {median: 0.157, mean_log: 0.190}
