#pragma once

#include "engine/time.h"

namespace spinlab {

struct FifoLockFigures {
  double ops_per_s = 0;
  double utilisation = 0;   // the share of time for which the lock is held
  double mean_wait_ns = 0;  // from asking for the lock until holding it
};

// The finite-population queue (M/M/1//N): threads think, wait their turn and hold, for exponential times with
// these positive means, and the lock changes hands at once. It shares no code with the simulator, so it
// checks it.
FifoLockFigures solve_fifo_lock(int threads, Picoseconds think, Picoseconds hold);

}  // namespace spinlab
