# Errors against published measurements. tools/fit/run writes this file, and docs/validation.md explains it.
fitted: {points: 506, median: 0.163, ninetieth_percentile: 0.507}
lock_left_out: {points: 506, median: 0.194, ninetieth_percentile: 0.639}
host_left_out: {points: 506, median: 0.237, ninetieth_percentile: 0.847}
rate_band: {points: 482, inside: 0.817, median_reach: 1.74}
speedup_band: {points: 1041, inside: 0.789, median_reach: 2.09}
quick: {median: 0.167, mean_log: 0.179}
