description: PostgreSQL 18 on AArch64, and every version on x86; TTAS with ISB or PAUSE
use: postgres
test_first: true
sources:
  test_first: "sourced: s_lock.h in PostgreSQL 18"
