#pragma once

#include <cstdint>

#include "engine/time.h"

namespace spinlab {

// A SplitMix64 stream. The standard library's distributions differ between hosts, so these are our own.
class Random {
 public:
  explicit Random(std::uint64_t seed = 0) : state_(seed) {}

  // An independent stream, which does not advance this one.
  [[nodiscard]] Random split(std::uint64_t label) const { return Random(mix(mix(state_) + mix(~label))); }

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }

  // Uniform in [0, bound).
  std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * bound) >> 64);
  }

  // Uniform in [0, 1).
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  // Von Neumann's method needs only comparisons, so no logarithm from libm reaches a result.
  Picoseconds exponential(Picoseconds mean) {
    for (Picoseconds whole = 0;; whole += mean) {
      const std::uint64_t first = next();
      bool odd_run = true;
      for (std::uint64_t last = first, draw = next(); draw < last; last = draw, draw = next()) {
        odd_run = !odd_run;
      }
      if (odd_run) return whole + static_cast<Picoseconds>((static_cast<__uint128_t>(first) * mean) >> 64);
    }
  }

 private:
  static std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace spinlab
