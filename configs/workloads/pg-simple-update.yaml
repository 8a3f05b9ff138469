description: pgbench simple-update after a restart, while backends take their buffers from the freelist
use: pgbench
defaults: {kernel: linux-7.0, threads: 1024}
script: simple-update
phase: cold
sources:
  script: "sourced: Salvatore Dipietro's runs on linux-xfs, 2026-04-03"
  phase: "sourced: a server starts with every buffer on the freelist"
