#pragma once

#include <algorithm>
#include <vector>

#include "engine/ids.h"
#include "engine/time.h"

namespace spinlab {

// A core's miss status holding registers: its requests in flight, at most one for each line. SMT siblings
// share them.
class Mshrs {
 public:
  struct Miss {
    LineId line = none;
    // How long the instruction that asked will use the line before others in the core may. It is 0 if no
    // instruction waits, as for a prefetch or a buffered store.
    std::int32_t first_use = 0;
    Picoseconds arrives = never;  // known once the home has served it

    // Followers go just before the asking CPU's next instruction, or a spinner could starve its sibling.
    [[nodiscard]] Picoseconds followed_at() const { return arrives + std::max(first_use - 1, 0); }
  };

  explicit Mshrs(std::size_t capacity) : misses_(capacity) {}

  // Null if no request for the line is in flight. It forgets those whose answers have come.
  const Miss* find(LineId line, Picoseconds now) {
    for (int n = 0; n < in_flight_;) {
      if (misses_[n].arrives <= now) {
        misses_[n] = misses_[--in_flight_];
      } else if (misses_[n++].line == line) {
        return &misses_[n - 1];
      }
    }
    return nullptr;
  }

  // As of the last find() that gave null.
  [[nodiscard]] int in_flight() const { return in_flight_; }

  // Follows a find() that gave null.
  void open(const Miss& miss) { misses_[in_flight_++] = miss; }

  const Miss& answer(LineId line, Picoseconds arrives) {
    Miss* miss = misses_.data();
    while (miss->line != line) ++miss;
    miss->arrives = arrives;
    return *miss;
  }

 private:
  std::vector<Miss> misses_;
  int in_flight_ = 0;
};

}  // namespace spinlab
