title: Removing ISB
description: >-
  A proposal on the pgsql-hackers list to remove the ISB from the spin delay (title and date unknown).
  Each figure is the most that it reports for throughput without the ISB, over that with it.
targets:
  gain: {says: A gain of 10 to 70% with track_planning, between: [1.1, 1.7]}
rows:
  - run: {experiment: removing-isb, lock.spin_hint: none}
    over: {lock.spin_hint: isb}
    target: gain
    rows:
      - {name: graviton2 track_planning, run: {machine: graviton2}, measured: 1.27}
      - {name: graviton3 track_planning, run: {machine: graviton3}, measured: 1.37}
  - run: {experiment: select-without-isb, lock.spin_hint: none}
    over: {lock.spin_hint: isb}
    fitted: true  # the account was chosen with them in view
    later:
      run: {workload.phase: warm, warmup: 20ms, duration: 20ms, replicas: 1}
      after_ops: counters.transactions_to_fill.per_op
      until: 600s
    note: >-
      The proposal does not say which lock was hot. These rows assume the freelist's, until it is empty, and then
      none for the rest of the 600 s.
    rows:
      - {name: graviton3 select-only, run: {case: graviton3}, measured: 1.12}
      - {name: graviton4 select-only, run: {case: graviton4}, measured: 1.08}
  - note: "Not modelled: there is no workload for sysbench."
    rows:
      - {name: graviton3 sysbench read-only, measured: 1.09}
      - {name: graviton4 sysbench read-only, measured: 1.06}
