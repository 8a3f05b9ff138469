title: Exclusives against LSE
description: >-
  Alexander Korotkov and Krunal Bauskar, "Improving spin-lock implementation on ARM.", pgsql-hackers, 2020.
  They give the most that they saw, or only a direction. The script behind the 5.5x is not named.
targets:
  lse: {says: LSE gains over 2x on Graviton2, between: [2, 1000]}
  cas: {says: With LSE there CAS gains under 10%, between: [0, 1.1]}
  kunpeng: {says: LSE gains nothing on Kunpeng, between: [0, 1]}
  helps: {says: An LWLock on exclusives helps without LSE, between: [1, 1000]}
  hurts: {says: An LWLock on exclusives hurts with LSE, between: [0, 1]}
rows:
  - name: graviton2
    run: {experiment: pgbench-with-lse, case: simple-update, lock.atomic: swap, atomics: lse}
    rows:
      - name: LSE / LL/SC
        run: {case: select-only}
        over: {atomics: llsc}
        measured: 5.5
        target: lse
        fitted: true
        note: >-
          Store-exclusives fail on ProcArrayLock. The gain needs `arbitration: first-come`, which the curves leave in
          doubt. With the machine's own `random` it is 1.4x, and 2.8x if a select takes only 20 us.
      - {name: LSE CAS / TAS, run: {lock.atomic: cas}, over: {lock.atomic: swap}, measured: 1, target: cas}
      - {name: LL/SC CAS / TAS, run: {lock.atomic: cas, atomics: llsc}, over: {lock.atomic: swap}, measured: [1.3, 1.5]}
  - name: kunpeng920 LSE / LL/SC
    run: {experiment: pgbench-on-kunpeng, workload.script: simple-update, threads: 256, lock.atomic: cas, atomics: lse}
    over: {atomics: llsc}
    measured: unknown
    target: kunpeng
  - name: graviton2 LWLock on exclusives / on CAS
    run: {experiment: lwlock-on-exclusives, lock.exclusives: true}
    over: {lock.exclusives: false}
    measured: unknown
    quick: true
    rows:
      - name: without LSE
        run: {atomics: llsc}
        target: helps
        note: The two forms come out level, and both collapse.
      - {name: with LSE, run: {atomics: lse}, target: hurts}
