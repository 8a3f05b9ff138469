#pragma once

namespace spinlab {

// A run that is too long to simulate, put together from two steady phases. The first lasts for a number of
// operations, so the slower it is, the longer it lasts.
struct TwoPhases {
  double first_rate = 0;
  double first_ops = 0;
  double later_rate = 0;

  [[nodiscard]] double mean_rate(double seconds) const {
    if (first_ops == 0) return later_rate;
    if (first_rate * seconds <= first_ops) return first_rate;
    return (first_ops + (seconds - first_ops / first_rate) * later_rate) / seconds;
  }
};

}  // namespace spinlab
