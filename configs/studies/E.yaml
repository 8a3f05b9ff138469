name: llsc-against-lse
title: Exclusives against LSE
description: >-
  Alexander Korotkov and Krunal Bauskar, "Improving spin-lock implementation on ARM.", pgsql-hackers, 2020.
  They give the most that they saw, or only a direction. The runs here are those of study D, at 512 clients.
targets:
  lse: {says: LSE gains over 2x on Graviton2, between: [2, 1000]}
  cas: {says: With LSE there CAS gains under 10%, between: [0, 1.1]}
  kunpeng: {says: LSE gains nothing on Kunpeng, between: [0, 1]}
  helps: {says: An LWLock on exclusives helps without LSE, between: [1, 1000]}
  hurts: {says: An LWLock on exclusives hurts with LSE, between: [0, 1]}
rows:
  - name: graviton2
    run: {experiment: llsc-against-lse, case: graviton2, lock.atomic: swap, atomics: lse}
    rows:
      - name: LSE / LL/SC
        over: {atomics: llsc}
        measured: 5.5
        target: lse
        note: >-
          This workload has only the WAL's locks. LSE gains 15x on a saturated shared LWLock, so the real gain may
          come from one that it lacks.
      - {name: LSE CAS / TAS, run: {lock.atomic: cas}, over: {lock.atomic: swap}, measured: 1, target: cas}
      - {name: LL/SC CAS / TAS, run: {lock.atomic: cas, atomics: llsc}, over: {lock.atomic: swap}, measured: [1.3, 1.5]}
  - name: kunpeng920 LSE / LL/SC
    run: {experiment: llsc-against-lse, case: kunpeng920, lock.atomic: swap, atomics: lse}
    over: {atomics: llsc}
    measured: unknown
    target: kunpeng
    note: >-
      The locks are not busy enough here for far atomics' cost to show, while TAS on exclusives has
      collapses.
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
