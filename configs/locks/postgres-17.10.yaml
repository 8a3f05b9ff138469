description: PostgreSQL 17.10's spinlock; TAS with ISB on AArch64, and TTAS on x86
use: postgres
version: 17.10
sources:
  version: "sourced: s_lock.h"
