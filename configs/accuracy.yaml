# Errors against published measurements. tools/fit/run writes this file, and docs/validation.md explains it.
fitted: {points: 506, median: 0.172, ninetieth_percentile: 0.557}
lock_left_out: {points: 506, median: 0.232, ninetieth_percentile: 0.691}
host_left_out: {points: 506, median: 0.240, ninetieth_percentile: 0.646}
rate_band: {points: 482, inside: 0.855, median_reach: 1.82}
speedup_band: {points: 1041, inside: 0.817, median_reach: 2.15}
quick: {median: 0.179, mean_log: 0.188}
