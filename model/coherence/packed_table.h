#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/time.h"

namespace spinlab {

// A latency table that stores equal stretches of its rows once. A large mesh repeats itself so much that
// this fits in the host's cache, where the plain table would cost a miss for every request.
class PackedTable {
 public:
  PackedTable(std::span<const std::int32_t> plain, int columns);

  [[nodiscard]] Picoseconds at(unsigned row, unsigned column) const {
    return values_[starts_[row * stretches_per_row_ + column / stretch] + column % stretch];
  }

 private:
  static constexpr unsigned stretch = 32;

  unsigned stretches_per_row_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::int32_t> values_;
};

}  // namespace spinlab
