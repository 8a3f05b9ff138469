title: Linux's scheduler
description: >-
  Our own counts on Debian's x86-64 cloud kernels 6.1.0-59, 7.0.13 and 7.2.12, at 250 Hz, under QEMU with no
  acceleration. Each figure is for one operation, and counts of under 40 events are left out. The kernel's costs
  are those that the guest timed. No parameter is fitted to the counts. docs/kernel.md gives the method.
targets:
  one-cpu: {says: "One CPU: median within 1.4x, and 85% within 2x", factor: 2, at_least: 0.85, median_factor: 1.4}
  servers: {says: "Pinned servers: median within 1.4x, and 85% within 2x", factor: 2, at_least: 0.85, median_factor: 1.4}
  two-cpus: {says: "Two CPUs: median within 1.4x, and 85% within 2x", factor: 2, at_least: 0.85, median_factor: 1.4}
rows:
  # The comment on a row is its number of events.
  - name: 1 CPU
    run: {experiment: scheduler, machine.topology.cores_per_socket: 1, replicas: 8}
    target: one-cpu
    rows:
      - name: 6.1 none
        run: {kernel: linux-6.1, kernel.preempt: none,
              kernel.syscall: 5.36us, kernel.page_fault: 20us, kernel.context_switch: 26.6us, kernel.wake_up: 27.8us,
              kernel.idle_exit: 35.4us, kernel.tick: 42.4us, kernel.interrupt: 21.2us}
        rows:
          - name: spinlock-unpinned
            run: {case: spinlock-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2048}  # 751
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02018}  # 74
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1525}  # 886
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02617}  # 152
              - {name: sleeps, figure: sleeps_per_op, measured: 0.1085}  # 630
          - name: yielding-lock
            run: {case: yielding-lock}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 11.24}  # 38132
          - name: yielders
            run: {case: yielders}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.5416}  # 5059
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.05727}  # 535
          - name: servers-unpinned
            run: {case: servers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 1.002}  # 2191
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.5168}  # 3397
          - name: timers-unpinned
            run: {case: timers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.05012}  # 203
      - name: 7.0 lazy
        quick: true
        run: {kernel: linux-7.0, kernel.preempt: lazy,
              kernel.syscall: 4.9us, kernel.page_fault: 23us, kernel.context_switch: 38.6us, kernel.wake_up: 34.1us,
              kernel.idle_exit: 39.7us, kernel.tick: 49.4us, kernel.interrupt: 24.7us}
        rows:
          - name: spinlock-unpinned
            run: {case: spinlock-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2201}  # 750
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02495}  # 85
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1543}  # 880
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02927}  # 167
              - {name: sleeps, figure: sleeps_per_op, measured: 0.1087}  # 620
          - name: yielding-lock
            run: {case: yielding-lock}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 3.289}  # 14875
          - name: yielders
            run: {case: yielders}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.3542}  # 3310
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.07287}  # 681
          - name: servers-unpinned
            run: {case: servers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.5933}  # 1231
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.3013}  # 1819
          - name: timers-unpinned
            run: {case: timers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2003}  # 764
              - {name: sleeps, figure: sleeps_per_op, measured: 0.05478}  # 209
      - name: 7.2 lazy
        run: {kernel: linux-7.2, kernel.preempt: lazy,
              kernel.syscall: 5.52us, kernel.page_fault: 22.8us, kernel.context_switch: 43.5us, kernel.wake_up: 43.3us,
              kernel.idle_exit: 50.4us, kernel.tick: 52us, kernel.interrupt: 26us}
        rows:
          - name: spinlock-unpinned
            run: {case: spinlock-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 1.086}  # 4054
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.1214}  # 453
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.7463}  # 3671
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.1216}  # 598
              - {name: sleeps, figure: sleeps_per_op, measured: 0.4025}  # 1980
          - name: yielding-lock
            run: {case: yielding-lock}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 2.505}  # 11494
          - name: yielders
            run: {case: yielders}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.7569}  # 6361
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.3658}  # 3074
          - name: servers-unpinned
            run: {case: servers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 1.871}  # 3511
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.432}  # 2324
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.0197}  # 106
          - name: timers-unpinned
            run: {case: timers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.7374}  # 2620
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.01379}  # 49
              - {name: sleeps, figure: sleeps_per_op, measured: 0.05291}  # 188
      - name: 6.1 none quota
        run: {kernel: linux-6.1, kernel.preempt: none, kernel.cpu_quota: 0.5,
              kernel.syscall: 5.36us, kernel.page_fault: 20us, kernel.context_switch: 26.6us, kernel.wake_up: 27.8us,
              kernel.idle_exit: 35.4us, kernel.tick: 42.4us, kernel.interrupt: 21.2us}
        rows:
          - name: spinlock-unpinned
            run: {case: spinlock-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2297}  # 376
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02688}  # 44
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1496}  # 426
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02213}  # 63
              - {name: sleeps, figure: sleeps_per_op, measured: 0.09203}  # 262
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.52}  # 1667
      - name: 7.0 lazy quota
        run: {kernel: linux-7.0, kernel.preempt: lazy, kernel.cpu_quota: 0.5,
              kernel.syscall: 4.9us, kernel.page_fault: 23us, kernel.context_switch: 38.6us, kernel.wake_up: 34.1us,
              kernel.idle_exit: 39.7us, kernel.tick: 49.5us, kernel.interrupt: 24.8us}
        rows:
          - name: spinlock-unpinned
            run: {case: spinlock-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2733}  # 533
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2055}  # 585
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02494}  # 71
              - {name: sleeps, figure: sleeps_per_op, measured: 0.09905}  # 282
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.3984}  # 1180
      - name: 7.2 lazy quota
        run: {kernel: linux-7.2, kernel.preempt: lazy, kernel.cpu_quota: 0.5,
              kernel.syscall: 5.52us, kernel.page_fault: 22.8us, kernel.context_switch: 43.5us, kernel.wake_up: 43us,
              kernel.idle_exit: 50.4us, kernel.tick: 51.3us, kernel.interrupt: 25.7us}
        rows:
          - name: spinlock-unpinned
            run: {case: spinlock-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 1.19}  # 2157
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.1213}  # 220
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.835}  # 1958
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.1249}  # 293
              - {name: sleeps, figure: sleeps_per_op, measured: 0.4179}  # 980
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.5232}  # 1363
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.01612}  # 42
  # An earlier, separate program counted these, for 10 s each on an idle host. It timed the holds, but no other cost.
  - name: servers
    run: {experiment: scheduler, case: servers, duration: 10s, replicas: 2}
    target: servers
    rows:
      - name: 6.1 none
        run: {kernel: linux-6.1, kernel.preempt: none}
        rows:
          - name: remote 300us nothing
            run: {workload.gap: 300us, workload.inside: nothing, workload.hold: 2.6us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.009758}  # 111
          - name: remote 300us fault
            run: {workload.gap: 300us, workload.inside: fault, workload.hold: 27.6us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.009284}  # 103
          - name: remote 1200us nothing
            run: {workload.gap: 1200us, workload.inside: nothing, workload.hold: 3.0us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.15}  # 1036
          - name: remote 1200us fault
            run: {workload.gap: 1200us, workload.inside: fault, workload.hold: 36.1us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1468}  # 999
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.006465}  # 44
          - name: timer 3000us fault
            run: {workload.gap: 3000us, workload.inside: fault, workload.hold: 35.6us,
                  workload.wake: timer, workload.compute: 250us, threads: 12}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1086}  # 1440
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.007315}  # 97
      - name: 7.0 full
        run: {kernel: linux-7.0, kernel.preempt: full}
        rows:
          - name: remote 300us nothing
            run: {workload.gap: 300us, workload.inside: nothing, workload.hold: 2.9us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1723}  # 1930
          - name: remote 300us fault
            run: {workload.gap: 300us, workload.inside: fault, workload.hold: 24.7us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1852}  # 2020
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.006878}  # 75
          - name: remote 1200us nothing
            run: {workload.gap: 1200us, workload.inside: nothing, workload.hold: 3.4us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.09768}  # 662
          - name: remote 1200us fault
            run: {workload.gap: 1200us, workload.inside: fault, workload.hold: 40.4us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1088}  # 737
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.006789}  # 46
          - name: timer 3000us fault
            run: {workload.gap: 3000us, workload.inside: fault, workload.hold: 32.0us,
                  workload.wake: timer, workload.compute: 250us, threads: 12}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1161}  # 1523
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.008157}  # 107
      - name: 7.0 lazy
        run: {kernel: linux-7.0, kernel.preempt: lazy}
        rows:
          - name: remote 300us nothing
            run: {workload.gap: 300us, workload.inside: nothing, workload.hold: 3.4us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.04159}  # 467
          - name: remote 300us fault
            run: {workload.gap: 300us, workload.inside: fault, workload.hold: 26.3us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.08538}  # 931
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.04448}  # 485
          - name: remote 1200us nothing
            run: {workload.gap: 1200us, workload.inside: nothing, workload.hold: 3.1us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.01321}  # 91
          - name: remote 1200us fault
            run: {workload.gap: 1200us, workload.inside: fault, workload.hold: 45.6us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.04629}  # 313
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02825}  # 191
          - name: timer 3000us fault
            run: {workload.gap: 3000us, workload.inside: fault, workload.hold: 32.4us,
                  workload.wake: timer, workload.compute: 250us, threads: 12}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1149}  # 1511
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.008821}  # 116
      - name: 7.2 full
        run: {kernel: linux-7.2, kernel.preempt: full}
        rows:
          - name: remote 300us nothing
            run: {workload.gap: 300us, workload.inside: nothing, workload.hold: 5.0us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.3713}  # 3909
          - name: remote 300us fault
            run: {workload.gap: 300us, workload.inside: fault, workload.hold: 32.6us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.387}  # 3896
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02215}  # 223
          - name: remote 1200us nothing
            run: {workload.gap: 1200us, workload.inside: nothing, workload.hold: 3.4us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1021}  # 694
          - name: remote 1200us fault
            run: {workload.gap: 1200us, workload.inside: fault, workload.hold: 32.8us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1138}  # 774
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.00691}  # 47
          - name: timer 3000us fault
            run: {workload.gap: 3000us, workload.inside: fault, workload.hold: 34.1us,
                  workload.wake: timer, workload.compute: 250us, threads: 12}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.133}  # 1733
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.007982}  # 104
      - name: 7.2 lazy
        run: {kernel: linux-7.2, kernel.preempt: lazy}
        rows:
          - name: remote 300us nothing
            run: {workload.gap: 300us, workload.inside: nothing, workload.hold: 3.2us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.3704}  # 3808
          - name: remote 300us fault
            run: {workload.gap: 300us, workload.inside: fault, workload.hold: 30.9us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.3821}  # 3905
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.0319}  # 326
          - name: remote 1200us nothing
            run: {workload.gap: 1200us, workload.inside: nothing, workload.hold: 3.1us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.05632}  # 384
          - name: remote 1200us fault
            run: {workload.gap: 1200us, workload.inside: fault, workload.hold: 50.8us}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1166}  # 752
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02311}  # 149
          - name: timer 3000us fault
            run: {workload.gap: 3000us, workload.inside: fault, workload.hold: 50.0us,
                  workload.wake: timer, workload.compute: 250us, threads: 12}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.162}  # 1967
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.01343}  # 163
  - name: 2 CPUs
    run: {experiment: scheduler, replicas: 8}
    target: two-cpus
    note: The model preempts too few unpinned holders here. The guest's own kernel threads explain a part.
    rows:
      - name: 6.1 none  # the host took 7%
        run: {kernel: linux-6.1, kernel.preempt: none,
              kernel.syscall: 0.751us, kernel.page_fault: 3.23us, kernel.context_switch: 3.73us, kernel.wake_up: 23.8us,
              kernel.idle_exit: 74.1us, kernel.tick: 80.9us, kernel.interrupt: 40.5us}
        rows:
          - name: spinlock-unpinned
            run: {case: spinlock-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.09734}  # 744
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.00929}  # 71
          - name: mutex
            run: {case: mutex}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1039}  # 949
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.0104}  # 95
              - {name: sleeps, figure: sleeps_per_op, measured: 0.2841}  # 2595
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1084}  # 1033
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.009021}  # 86
              - {name: sleeps, figure: sleeps_per_op, measured: 0.3222}  # 3072
          - name: yielding-lock
            run: {case: yielding-lock}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 94.14}  # 526316
          - name: servers
            run: {case: servers}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1567}  # 381
          - name: servers-unpinned
            run: {case: servers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.5854}  # 1748
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.4904}  # 6546
          - name: timers-unpinned
            run: {case: timers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1581}  # 962
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.008546}  # 52
              - {name: sleeps, figure: sleeps_per_op, measured: 0.06459}  # 393
      - name: 7.0 lazy  # the host took 8%
        run: {kernel: linux-7.0, kernel.preempt: lazy,
              kernel.syscall: 0.641us, kernel.page_fault: 3.08us, kernel.context_switch: 5.19us, kernel.wake_up: 17.9us,
              kernel.idle_exit: 60.2us, kernel.tick: 139us, kernel.interrupt: 69.6us}
        rows:
          - name: spinlock-unpinned
            run: {case: spinlock-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1938}  # 1371
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.0253}  # 179
          - name: mutex
            run: {case: mutex}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1692}  # 1623
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.01428}  # 137
              - {name: sleeps, figure: sleeps_per_op, measured: 0.3358}  # 3222
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1665}  # 1584
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.0124}  # 118
              - {name: sleeps, figure: sleeps_per_op, measured: 0.3379}  # 3214
          - name: yielding-lock
            run: {case: yielding-lock}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 44.07}  # 287330
          - name: servers
            run: {case: servers}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.09104}  # 247
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.04423}  # 120
          - name: servers-unpinned
            run: {case: servers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.3607}  # 1163
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02854}  # 92
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2602}  # 3345
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.004045}  # 52
          - name: timers-unpinned
            run: {case: timers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1264}  # 762
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.00962}  # 58
              - {name: sleeps, figure: sleeps_per_op, measured: 0.06369}  # 384
      - name: 7.2 lazy  # the host took 7%
        run: {kernel: linux-7.2, kernel.preempt: lazy,
              kernel.syscall: 0.571us, kernel.page_fault: 2.95us, kernel.context_switch: 4.89us, kernel.wake_up: 19.3us,
              kernel.idle_exit: 59.6us, kernel.tick: 120us, kernel.interrupt: 59.9us}
        rows:
          - name: spinlock-unpinned
            run: {case: spinlock-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.4016}  # 3327
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.0472}  # 391
          - name: mutex
            run: {case: mutex}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2987}  # 3333
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.03737}  # 417
              - {name: sleeps, figure: sleeps_per_op, measured: 0.3773}  # 4210
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2886}  # 3213
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.03494}  # 389
              - {name: sleeps, figure: sleeps_per_op, measured: 0.387}  # 4308
          - name: yielding-lock
            run: {case: yielding-lock}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 34.05}  # 293444
          - name: servers
            run: {case: servers}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1764}  # 539
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.03305}  # 101
          - name: servers-unpinned
            run: {case: servers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.3992}  # 1388
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02272}  # 79
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2859}  # 3806
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02509}  # 334
          - name: timers-unpinned
            run: {case: timers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1288}  # 827
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.009657}  # 62
              - {name: sleeps, figure: sleeps_per_op, measured: 0.06059}  # 389
      - name: 7.0 full  # the host took 8%
        run: {kernel: linux-7.0, kernel.preempt: full,
              kernel.syscall: 0.531us, kernel.page_fault: 2.65us, kernel.context_switch: 4.67us, kernel.wake_up: 63.7us,
              kernel.idle_exit: 34.8us, kernel.tick: 177us, kernel.interrupt: 88.7us}
        rows:
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1807}  # 1774
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.01721}  # 169
              - {name: sleeps, figure: sleeps_per_op, measured: 0.3317}  # 3257
          - name: servers
            run: {case: servers}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1599}  # 427
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.268}  # 3384
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.003563}  # 45
      - name: 6.1 none pipes  # the host took 8%
        run: {kernel: linux-6.1, kernel.preempt: none, kernel.synchronous_wake: true,
              kernel.syscall: 0.761us, kernel.page_fault: 3.52us, kernel.context_switch: 3.79us, kernel.wake_up: 16.8us,
              kernel.idle_exit: 56.3us, kernel.tick: 53.1us, kernel.interrupt: 26.6us}
        rows:
          - name: servers-unpinned
            run: {case: servers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.5392}  # 1705
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.486}  # 6131
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.004122}  # 52
      - name: 7.0 lazy pipes  # the host took 5%
        run: {kernel: linux-7.0, kernel.preempt: lazy, kernel.synchronous_wake: true,
              kernel.syscall: 0.551us, kernel.page_fault: 3.04us, kernel.context_switch: 4.89us, kernel.wake_up: 19us,
              kernel.idle_exit: 60.9us, kernel.tick: 94.1us, kernel.interrupt: 47.1us}
        rows:
          - name: servers-unpinned
            run: {case: servers-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.3352}  # 1043
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02763}  # 86
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2706}  # 3487
      - name: 6.1 none quota  # the host took 5%
        run: {kernel: linux-6.1, kernel.preempt: none, kernel.cpu_quota: 1,
              kernel.syscall: 0.772us, kernel.page_fault: 3.39us, kernel.context_switch: 3.76us, kernel.wake_up: 18.5us,
              kernel.idle_exit: 68.5us, kernel.tick: 62.7us, kernel.interrupt: 31.4us}
        rows:
          - name: spinlock-unpinned
            run: {case: spinlock-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.134}  # 411
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.0163}  # 50
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.1276}  # 642
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.009537}  # 48
              - {name: sleeps, figure: sleeps_per_op, measured: 0.3217}  # 1619
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.5018}  # 3333
      - name: 7.0 lazy quota  # the host took 5%
        run: {kernel: linux-7.0, kernel.preempt: lazy, kernel.cpu_quota: 1,
              kernel.syscall: 0.721us, kernel.page_fault: 3.24us, kernel.context_switch: 5.03us, kernel.wake_up: 18.3us,
              kernel.idle_exit: 58.2us, kernel.tick: 127us, kernel.interrupt: 63.7us}
        rows:
          - name: spinlock-unpinned
            run: {case: spinlock-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2637}  # 873
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.02749}  # 91
          - name: mutex-unpinned
            run: {case: mutex-unpinned}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.2005}  # 997
              - {name: holders, figure: holder_preemptions_per_op, measured: 0.01388}  # 69
              - {name: sleeps, figure: sleeps_per_op, measured: 0.3333}  # 1657
          - name: pairs
            run: {case: pairs}
            rows:
              - {name: preemptions, figure: preemptions_per_op, measured: 0.3257}  # 1977
