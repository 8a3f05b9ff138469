#pragma once

#include <vector>

#include "coherence/request.h"

namespace spinlab {

// The requests that one core has in flight. Its SMT siblings share them.
class MemoryPort {
 public:
  struct Miss {
    LineId line = none;
    RequestId id = 0;
  };

  explicit MemoryPort(std::size_t capacity) { misses_.reserve(capacity); }

  // Null if no request for the line is in flight.
  [[nodiscard]] const Miss* find(LineId line) const {
    for (const Miss& miss : misses_) {
      if (miss.line == line) return &miss;
    }
    return nullptr;
  }

  RequestId open(LineId line) {
    misses_.push_back({line, ++last_id_});
    return last_id_;
  }

  void close(RequestId id) {
    Miss* miss = misses_.data();
    while (miss->id != id) ++miss;
    *miss = misses_.back();
    misses_.pop_back();
  }

 private:
  std::vector<Miss> misses_;
  RequestId last_id_ = 0;
};

}  // namespace spinlab
