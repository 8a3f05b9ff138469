description: PostgreSQL 18's spinlock; TTAS with ISB on AArch64, and TTAS on x86
use: postgres
version: 18
sources:
  version: "sourced: s_lock.h"
