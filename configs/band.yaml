# How wide the band is. tools/fit/run writes this file, and docs/validation.md explains it.
reaches:
  work: 0.02
  instructions: 0.20
  lines: 0.50
  kernel: 0.48
speedup: 0.84
hosts:
  apple: 2
  cortex-a72: 2
  intel: 8
  neoverse: 2
  zen1: 2
  zen3: 2
