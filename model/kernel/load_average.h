#pragma once

#include "engine/time.h"

namespace spinlab {

// Linux's per-entity load tracking (PELT): the mean number of runnable tasks, with a half-life of 32 ms.
class LoadAverage {
 public:
  [[nodiscard]] double at(Picoseconds now) const {
    constexpr double time_constant = 46'166 * microsecond;
    const double x = static_cast<double>(now - updated_) / time_constant;
    // Divides by a series for e^x, since libm's results differ between hosts.
    return runnable_ + (average_ - runnable_) / (1 + x * (1 + x * (0.5 + x / 6)));
  }

  void add_runnable(int tasks, Picoseconds now) {
    add_history(0, now);
    runnable_ += tasks;
  }

  // A task takes its load with it from one CPU to another.
  void add_history(double load, Picoseconds now) {
    average_ = at(now) + load;
    updated_ = now;
  }

 private:
  double average_ = 0;
  int runnable_ = 0;
  Picoseconds updated_ = 0;
};

}  // namespace spinlab
