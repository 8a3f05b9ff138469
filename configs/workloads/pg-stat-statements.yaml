description: pgbench select-only with pg_stat_statements; every backend adds to one entry
use: pgbench
stat_statements: true
track_planning: true
protocol: simple
sources:
  stat_statements: "sourced: 'use a non-locking initial test in TAS_SPIN on AArch64' (Nathan Bossart, 2024)"
  track_planning: "sourced: on in those runs"
  protocol: "estimated: pgbench's default; those runs do not say"
ranges:
  protocol: [simple]
