description: PostgreSQL 14's spinlock; TAS with no pause on AArch64, and TTAS on x86
use: postgres
version: 14
sources:
  version: "sourced: s_lock.h"
