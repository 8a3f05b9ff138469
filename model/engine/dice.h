#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/random.h"
#include "engine/time.h"

namespace spinlab {

// A few small random numbers for the price of one draw. They share its 64 bits, so the product of all the
// bounds should stay below 2^40.
class Dice {
 public:
  explicit Dice(Random& random) : bits_(random.next()) {}

  // Uniform in [0, bound). The fraction that is left over is uniform too, and serves the next call.
  std::uint64_t below(std::uint64_t bound) {
    const __uint128_t product = static_cast<__uint128_t>(bits_) * bound;
    bits_ = static_cast<std::uint64_t>(product);
    return static_cast<std::uint64_t>(product >> 64);
  }

  // In steps of 0.4% of the mean or less. It uses up the dice.
  [[nodiscard]] Picoseconds exponential(Picoseconds mean) const {
    // -log(u), where u is a power of two times a fraction between a half and one.
    const int halvings = std::countl_zero(bits_ | 1);
    const std::uint64_t logarithm = halvings * log_of_two + minus_logs[((bits_ << halvings) >> 55) % 256];
    return static_cast<Picoseconds>(
        (static_cast<__uint128_t>(logarithm) * static_cast<std::uint64_t>(mean)) >> 32);
  }

 private:
  // Both are in units of 2^-32. The series keeps libm, which differs between hosts, out of the results.
  static constexpr std::uint64_t log_of_two = 2'977'044'472;
  static constexpr auto minus_logs = [] {
    std::array<std::uint32_t, 256> table{};
    for (int n = 0; n < 256; ++n) {
      const double below_one = 1 - (256.5 + n) / 512;
      double sum = 0;
      for (int term = 32; term > 0; --term) sum = below_one * (1.0 / term + sum);
      table[n] = static_cast<std::uint32_t>(sum * 0x1p32);
    }
    return table;
  }();

  std::uint64_t bits_;
};

}  // namespace spinlab
