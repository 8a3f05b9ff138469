# Errors against published measurements. tools/fit/run writes this file, and docs/validation.md explains it.
fitted: {points: 506, median: 0.175, ninetieth_percentile: 0.556}
lock_left_out: {points: 506, median: 0.218, ninetieth_percentile: 0.686}
host_left_out: {points: 506, median: 0.252, ninetieth_percentile: 0.787}
rate_band: {points: 482, inside: 0.803, median_reach: 1.73}
speedup_band: {points: 1041, inside: 0.794, median_reach: 2.10}
quick: {median: 0.185, mean_log: 0.186}
