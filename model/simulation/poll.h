#pragma once

#include "coherence/request.h"
#include "engine/time.h"
#include "program/bytecode.h"
#include "simulation/sibling_writes.h"

namespace spinlab {

// Where a `polling` CPU has got to. Its registers, clock and accounts stay as they were when it parked.
struct Poll {
  // The loop.
  LineId line = none;  // unless the CPU is polling
  int word = 0;        // the address of the whole word that it reads
  Word mask = 0;       // its bytes of that
  Word found = 0;      // in those bytes, not shifted
  Picoseconds period = 0;
  std::int32_t first_use = 0;
  RequestKind request = RequestKind::share;
  std::uint8_t quiet_states = 0;  // a bit for each state of the line in which the poll is a quiet hit
  bool counts = false;
  bool duels = false;            // it writes, and has an SMT sibling: see PollDuel
  std::int64_t most_passes = 0;  // before a counter might change a branch

  // Its progress.
  std::int64_t passes = 0;
  Picoseconds resumes_at = 0;  // the top of the next pass
  std::int64_t requests = 0;

  // The miss that ends at resumes_at, and the next one. Of SMT siblings, only the first to miss asks.
  Picoseconds last_missed_at = never;
  Picoseconds misses_at = never;
  std::int64_t passes_at_miss = 0;
  bool last_asked = false;
  bool asks = false;

  // Only if it duels: the core's last write to the line as of resumes_at and as of the next miss.
  SiblingWrite last_write;
  SiblingWrite last_write_at_miss;
  Picoseconds line_lost_at = never;
};

}  // namespace spinlab
