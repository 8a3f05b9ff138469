# Errors against published measurements. tools/fit/run writes this file, and docs/validation.md explains it.
fitted: {points: 329, median: 0.260, ninetieth_percentile: 0.763}
lock_left_out: {points: 329, median: 0.309, ninetieth_percentile: 0.829}
host_left_out: {points: 329, median: 0.324, ninetieth_percentile: 0.886}
quick: {median: 0.297, mean_log: 0.374}
