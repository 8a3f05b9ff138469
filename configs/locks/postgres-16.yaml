description: PostgreSQL 16's spinlock; TAS with ISB on AArch64, before 16.16, and TTAS on x86
use: postgres
version: 16
sources:
  version: "sourced: s_lock.h"
