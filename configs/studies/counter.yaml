title: Threads increment one shared counter
description: >-
  Travis Downs, "A Concurrency Cost Hierarchy" (2020), github.com/travisdowns/concurrency-hierarchy-bench.
  Each figure is the median of 15 trials, in ns for one operation of one thread.
targets:
  curves: {says: Median error at most 20%, within: 0.2, median: true}
  oversubscribed: {says: Oversubscribed points within 3x, factor: 3}
ordering: {says: Variants over 25% apart in order 90% of the time, apart: 0.25, at_least: 0.9}
rows:
  - name: graviton2
    run: {experiment: counter-graviton, machine: graviton2}
    <<: &curve {along: threads, figure: ns_per_op_per_thread, unit: ns, graded_from: 2,
                fitted: [2, 3, 4, 6, 8, 12, 16]}
    target: curves
    quick: [1, 3, 8, 12]
    rows:
      - name: atomic_add
        run: {case: atomic_add}
        lock: atomic-add
        measured: {1: 5.3, 2: 17, 3: 26.2, 4: 34.7, 5: 45.6, 6: 56.3, 7: 66, 8: 75.5, 9: 84.6, 10: 93.8,
                   11: 104.4, 12: 114.6, 13: 123.8, 14: 132.8, 15: 141.6, 16: 150.3}
      - name: cas_add
        run: {case: cas_add}
        lock: cas-loop
        measured: {1: 8.4, 2: 52.2, 3: 84.1, 4: 116.5, 5: 167.6, 6: 218, 7: 276.7, 8: 323.3, 9: 362.3,
                   10: 401.6, 11: 454.5, 12: 507.6, 13: 535.1, 14: 558.7, 15: 600.3, 16: 638.7}
      - name: pure_spin
        run: {case: pure_spin}
        lock: ttas
        measured: {1: 13.9, 2: 101.8, 3: 202.7, 4: 329.7, 5: 482.1, 6: 648.3, 7: 831.2, 8: 1028, 9: 1270,
                   10: 1520, 11: 1768, 12: 2038, 13: 2306, 14: 2572, 15: 2873, 16: 3169}
      - name: pause_spin
        run: {case: pause_spin}
        lock: ttas
        measured: {1: 13.9, 2: 127.2, 3: 209.3, 4: 329.4, 5: 484.6, 6: 667.4, 7: 867.8, 8: 1089, 9: 1315,
                   10: 1559, 11: 1828, 12: 2115, 13: 2396, 14: 2687, 15: 2985, 16: 3264}
      - name: yield_spin
        run: {case: yield_spin}
        lock: ttas
        measured: {1: 13.5, 2: 38.6, 3: 78.2, 4: 174, 5: 270.8, 6: 348.8, 7: 451.9, 8: 583.2, 9: 889.3,
                   10: 974.1, 11: 1206, 12: 1461, 13: 1695, 14: 1908, 15: 2097, 16: 2310}
      - name: mutex3
        run: {case: mutex3}
        lock: mutex
        note: &futex The futex's costs are the same on every machine, and the kernel's own lines are not simulated.
        measured: {1: 16.2, 2: 427.1, 3: 131.4, 4: 551.2, 5: 487.5, 6: 758.4, 7: 878.9, 8: 982.9, 9: 1014,
                   10: 1086, 11: 1185, 12: 1279, 13: 1377, 14: 1485, 15: 1568, 16: 1670}
      - name: ticket_spin
        run: {case: ticket_spin}
        lock: ticket
        measured: {1: 12.2, 2: 265.7, 3: 469.9, 4: 681.7, 6: 1264, 8: 1996, 12: 4046, 16: 6841}
      - name: ticket_yield
        run: {case: ticket_yield}
        lock: ticket
        measured: {1: 12, 2: 362.5, 3: 523.4, 4: 1006, 6: 1466, 8: 2641, 12: 5094, 16: 8506}
      - name: mutex_add
        run: {case: mutex_add}
        lock: mutex
        measured: {1: 19.9, 2: 308.8, 3: 306.9, 4: 574.7, 6: 726.4, 8: 994.9, 12: 1476, 16: 2020}
  - name: graviton1
    note: No latency matrix is published for Graviton1, so its clusters and their distances are guesses.
    run: {experiment: counter-graviton, machine: graviton1}
    <<: *curve
    target: curves
    quick: [1, 3, 8, 12]
    rows:
      - name: atomic_add
        run: {case: atomic_add}
        lock: atomic-add
        measured: {1: 8.8, 2: 30.7, 3: 85.6, 4: 105.4, 5: 134.8, 6: 257.8, 7: 326, 8: 410.2, 9: 304.2,
                   10: 553.6, 11: 592, 12: 808.5, 13: 663.7, 14: 1025, 15: 1173, 16: 1372}
      - name: pure_spin
        run: {case: pure_spin}
        lock: ttas
        measured: {1: 34.1, 2: 103.7, 3: 171.5, 4: 201, 5: 605.4, 6: 746, 7: 854.7, 8: 1224, 9: 1158,
                   10: 1234, 11: 1348, 12: 1534, 13: 2106, 14: 2164, 15: 2324, 16: 2586}
      - name: pause_spin
        run: {case: pause_spin}
        lock: ttas
        measured: {1: 34.1, 2: 102.7, 3: 160.6, 4: 198.8, 5: 604.5, 6: 763.7, 7: 938.9, 8: 1242, 9: 1122,
                   10: 1214, 11: 1340, 12: 1490, 13: 2008, 14: 2089, 15: 2255, 16: 2402}
      - name: mutex3
        run: {case: mutex3}
        lock: mutex
        note: *futex
        measured: {1: 38.5, 2: 147.3, 3: 252.4, 4: 550.5, 5: 560.2, 6: 1013, 7: 1402, 8: 1729, 9: 2023,
                   10: 2543, 11: 2840, 12: 3071, 13: 3461, 14: 3734, 15: 3981, 16: 4223}
      - name: cas_add
        run: {case: cas_add}
        lock: cas-loop
        measured: {1: 17.1, 2: 54.8, 3: 142.6, 4: 175.1, 6: 389.7, 8: 641.1, 12: 1309, 16: 2060}
      - name: yield_spin
        run: {case: yield_spin}
        lock: ttas
        measured: {1: 38.4, 2: 103.3, 3: 131.8, 4: 214.4, 6: 680, 8: 1032, 12: 1886, 16: 2964}
      - name: ticket_spin
        run: {case: ticket_spin}
        lock: ticket
        measured: {1: 28.9, 2: 177.2, 3: 378.8, 4: 492.5, 6: 1225, 8: 1737, 12: 2890, 16: 4387}
      - name: ticket_yield
        run: {case: ticket_yield}
        lock: ticket
        measured: {1: 28.9, 2: 738.8, 3: 943.8, 4: 1573, 6: 3097, 8: 4558, 12: 6658, 16: 8813}
      - name: mutex_add
        run: {case: mutex_add}
        lock: mutex
        measured: {1: 42.4, 2: 251.5, 3: 338.3, 4: 540.8, 6: 1063, 8: 1678, 12: 2988, 16: 4083}
  - name: skylake
    run: {experiment: counter-skylake, machine: skylake}
    <<: *curve
    target: curves
    quick: true
    rows:
      - name: atomic_add
        run: {case: atomic_add}
        lock: atomic-add
        measured: {1: 7, 2: 44.1, 3: 70, 4: 96.4}
      - name: cas_add
        run: {case: cas_add}
        lock: cas-loop
        measured: {1: 12, 2: 108.6, 3: 226.8, 4: 347.2}
      - name: pure_spin
        run: {case: pure_spin}
        lock: ttas
        measured: {1: 11.2, 2: 194.7, 3: 365.1, 4: 639.6}
      - name: pause_spin
        run: {case: pause_spin}
        lock: ttas
        measured: {1: 11.2, 2: 42.9, 3: 98.3, 4: 220.1}
      - name: yield_spin
        run: {case: yield_spin}
        lock: ttas
        measured: {1: 11.6, 2: 26.3, 3: 43.8, 4: 65.9}
      - name: ticket_spin
        run: {case: ticket_spin}
        lock: ticket
        measured: {1: 9.7, 2: 215.2, 3: 346, 4: 489.2}
      - name: ticket_yield
        run: {case: ticket_yield}
        lock: ticket
        measured: {1: 9.7, 2: 885, 3: 1648, 4: 2196}
      - name: mutex3
        run: {case: mutex3}
        lock: mutex
        note: *futex
        measured: {1: 19.3, 2: 168.6, 3: 263.7, 4: 324}
  - name: graviton2
    run: {experiment: counter-graviton-oversubscribed, machine: graviton2}
    <<: *curve
    target: oversubscribed
    rows:
      - {name: atomic_add, run: {case: atomic_add}, measured: {17: 150.8, 18: 159.7}}
      - {name: cas_add, run: {case: cas_add}, measured: {17: 569.9, 18: 603.6}}
      - {name: pure_spin, run: {case: pure_spin}, measured: {17: 4475, 18: 5242}}
      - {name: pause_spin, run: {case: pause_spin}, measured: {17: 4166, 18: 4417}}
      - {name: yield_spin, run: {case: yield_spin}, measured: {17: 2794, 18: 3043}}
      - {name: mutex3, run: {case: mutex3}, note: *futex, measured: {17: 2111, 18: 2227}}
  - name: graviton1
    run: {experiment: counter-graviton-oversubscribed, machine: graviton1}
    <<: *curve
    target: oversubscribed
    rows:
      - {name: atomic_add, run: {case: atomic_add}, measured: {17: 1473, 18: 1538}}
      - {name: pure_spin, run: {case: pure_spin}, measured: {17: 3395, 18: 3609}}
      - {name: pause_spin, run: {case: pause_spin}, measured: {17: 3337, 18: 3648}}
      - {name: mutex3, run: {case: mutex3}, note: *futex, measured: {17: 4734, 18: 4942}}
  - name: skylake
    run: {experiment: counter-skylake-oversubscribed}
    <<: *curve
    target: oversubscribed
    rows:
      - {name: atomic_add, run: {case: atomic_add}, measured: {5: 140.4, 6: 168.5}}
      - {name: cas_add, run: {case: cas_add}, measured: {5: 483.3, 6: 579.9}}
      - {name: pure_spin, run: {case: pure_spin}, measured: {5: 1014, 6: 1430}}
      - {name: pause_spin, run: {case: pause_spin}, measured: {5: 505.1, 6: 619.1}}
      - {name: yield_spin, run: {case: yield_spin}, measured: {5: 79.8, 6: 93.8}}
      - name: ticket_spin
        run: {case: ticket_spin}
        measured: {5: 124900, 6: 285500}
        note: >-
          Nearly all operations come before the first time slice ends, so the figure depends on the window, and the
          real trials' length is not known. After a 100 ms warm-up it is 260 times too slow at 5 threads.
      - {name: ticket_yield, run: {case: ticket_yield}, measured: {5: 4444, 6: 5501}}
      - {name: mutex3, run: {case: mutex3}, note: *futex, measured: {5: 345.4, 6: 418.8}}
