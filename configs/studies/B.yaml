name: removing-isb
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
    note: >-
      At the CPU time fitted in study A, 64 cores do not saturate the lock. With a third of it they do, and removing
      the ISB then gains 26% if waiters sleep after 300 spins, since several swaps fit in one tenure of the line. At
      the 1,000 spins to which PostgreSQL adapts, it gains nothing.
    rows:
      - {name: graviton2 track_planning, run: {machine: graviton2}, measured: 1.27}
      - {name: graviton3 track_planning, run: {machine: graviton3}, measured: 1.37}
  - note: "Not modelled: the proposal does not say which lock was hot."
    rows:
      - {name: graviton3 select-only, measured: 1.12}
      - {name: graviton4 select-only, measured: 1.08}
      - {name: graviton3 sysbench read-only, measured: 1.09}
      - {name: graviton4 sysbench read-only, measured: 1.06}
