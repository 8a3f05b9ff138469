description: pgbench simple-update on PostgreSQL 13 with all its data cached, where the WAL's locks are the hot ones
use: pgbench
version: 13
script: simple-update
sources:
  version: "sourced: 'Improving spin-lock implementation on ARM.' (Krunal Bauskar, 2020)"
  script: "sourced: that thread calls it update"
