#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "engine/time.h"

namespace spinlab {

// Durations in fixed memory: 32 buckets for each power of two, so a quantile is within 2%.
class Histogram {
 public:
  static constexpr int sub_bits = 5;
  static constexpr int bucket_count = (64 - sub_bits) << sub_bits;

  void add(Picoseconds value) {
    ++counts_[bucket_of(value)];
    ++count_;
    sum_ += static_cast<__uint128_t>(value);
    sum_of_squares_ += static_cast<__uint128_t>(value) * static_cast<std::uint64_t>(value);
    min_ = std::min(min_, value);
    max_ = std::max(max_, value);
  }

  void merge(const Histogram& other);

  [[nodiscard]] std::uint64_t count() const { return count_; }
  [[nodiscard]] Picoseconds max() const { return max_; }
  // These three are in picoseconds, and 0 when there are no values.
  [[nodiscard]] double mean() const;
  [[nodiscard]] double standard_deviation() const;
  [[nodiscard]] Picoseconds quantile(double fraction) const;

  [[nodiscard]] std::uint64_t count_in(int bucket) const { return counts_[bucket]; }
  [[nodiscard]] static Picoseconds lower_edge(int bucket);

  bool operator==(const Histogram&) const = default;

 private:
  static int bucket_of(Picoseconds value) {
    const auto bits = static_cast<std::uint64_t>(value);
    const int shift = 63 - sub_bits - std::countl_zero(bits | (1U << sub_bits));
    return (shift << sub_bits) + static_cast<int>(bits >> shift);
  }

  std::uint64_t count_ = 0;
  Picoseconds min_ = never;
  Picoseconds max_ = 0;
  __uint128_t sum_ = 0;
  __uint128_t sum_of_squares_ = 0;
  std::array<std::uint64_t, bucket_count> counts_{};
};

}  // namespace spinlab
