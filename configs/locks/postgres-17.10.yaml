description: PostgreSQL 15 to 17.10 as built for AArch64; TAS with ISB
use: postgres
test_first: false
