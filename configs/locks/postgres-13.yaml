description: PostgreSQL 13 and 14 as built for AArch64; TAS with no pause
use: postgres
spin_hint: none
sources:
  spin_hint: "sourced: s_lock.h; ISB came in PostgreSQL 15"
