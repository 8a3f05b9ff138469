#include "engine/histogram.h"

#include <cmath>

namespace spinlab {

void Histogram::merge(const Histogram& other) {
  for (int bucket = 0; bucket < bucket_count; ++bucket) counts_[bucket] += other.counts_[bucket];
  count_ += other.count_;
  sum_ += other.sum_;
  sum_of_squares_ += other.sum_of_squares_;
  min_ = std::min(min_, other.min_);
  max_ = std::max(max_, other.max_);
}

double Histogram::mean() const {
  return count_ == 0 ? 0 : static_cast<double>(sum_) / static_cast<double>(count_);
}

double Histogram::standard_deviation() const {
  if (count_ == 0 || min_ == max_) return 0;
  const double mean_square = static_cast<double>(sum_of_squares_) / static_cast<double>(count_);
  // IEEE 754 fixes the result of sqrt, so it is the same on every host.
  return std::sqrt(std::max(0.0, mean_square - mean() * mean()));
}

Picoseconds Histogram::quantile(double fraction) const {
  const double rank = fraction * static_cast<double>(count_);
  std::uint64_t seen = 0;
  for (int bucket = 0; bucket + 1 < bucket_count; ++bucket) {
    seen += counts_[bucket];
    if (seen > 0 && static_cast<double>(seen) >= rank) {
      const Picoseconds low = lower_edge(bucket);
      return std::clamp(low + (lower_edge(bucket + 1) - low) / 2, min_, max_);
    }
  }
  return max_;
}

Picoseconds Histogram::lower_edge(int bucket) {
  const int shift = std::max(0, (bucket >> sub_bits) - 1);
  return static_cast<Picoseconds>(bucket - (shift << sub_bits)) << shift;
}

}  // namespace spinlab
