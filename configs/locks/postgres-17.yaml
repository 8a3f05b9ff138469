description: PostgreSQL 17's spinlock; TAS with ISB on AArch64, before 17.12, and TTAS on x86
use: postgres
version: 17
sources:
  version: "sourced: s_lock.h"
