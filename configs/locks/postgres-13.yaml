description: PostgreSQL 13's spinlock; TAS with no pause on AArch64, and TTAS on x86
use: postgres
version: 13
sources:
  version: "sourced: s_lock.h"
