description: PostgreSQL 15 to 17.10 as built for AArch64; TAS with ISB
use: postgres
test_first: false
sources:
  test_first: "sourced: s_lock.h; the test was backported in 15.20 and 17.12"
