#pragma once

#include <vector>

#include "coherence/request.h"

namespace spinlab {

// The requests that one core has in flight, at most one for each line. Its SMT siblings share them.
class MemoryPort {
 public:
  struct Miss {
    LineId line = none;
    RequestId id = 0;
    // How long the instruction that asked will use the line before others in the core may.
    Picoseconds first_use = 0;
    Picoseconds arrives = never;  // known once the home has served it
  };

  explicit MemoryPort(std::size_t capacity) { misses_.reserve(capacity); }

  // Null if no request for the line is in flight. It forgets those whose answers have come.
  const Miss* find(LineId line, Picoseconds now) {
    for (std::size_t n = 0; n < misses_.size();) {
      if (misses_[n].arrives <= now) {
        misses_[n] = misses_.back();
        misses_.pop_back();
      } else if (misses_[n++].line == line) {
        return &misses_[n - 1];
      }
    }
    return nullptr;
  }

  // As of the last find() that gave null.
  [[nodiscard]] int in_flight() const { return static_cast<int>(misses_.size()); }

  RequestId open(LineId line, Picoseconds first_use) {
    misses_.push_back({line, ++last_id_, first_use});
    return last_id_;
  }

  const Miss& answer(RequestId id, Picoseconds arrives) {
    Miss* miss = misses_.data();
    while (miss->id != id) ++miss;
    miss->arrives = arrives;
    return *miss;
  }

 private:
  std::vector<Miss> misses_;
  RequestId last_id_ = 0;
};

}  // namespace spinlab
