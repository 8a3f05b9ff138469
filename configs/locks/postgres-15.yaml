description: PostgreSQL 15's spinlock; TAS with ISB on AArch64, before 15.20, and TTAS on x86
use: postgres
version: 15
sources:
  version: "sourced: s_lock.h"
