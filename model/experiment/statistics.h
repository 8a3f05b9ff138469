#pragma once

#include <vector>

#include "simulation/run_spec.h"

namespace spinlab {

using Sample = std::vector<double>;

double mean_of(const Sample& sample);
// The half-width of the mean's 95% Student-t interval; NaN for fewer than two values.
double ci95_of(const Sample& sample);

// That of `ratio`, by the delta method, taking its two terms as independent.
double ci95_of_ratio(double ratio, double top_ci95, double bottom, double bottom_ci95);

// Whether two means this far apart have intervals that do not overlap. A missing interval counts as none.
bool exceeds_intervals(double gap, double one_ci95, double other_ci95);

enum class Regime { steady, unsettled, bistable };

const char* name_of(Regime regime);

// How one replica's throughput went.
struct Course {
  Start start = Start::calm;
  double ops = 0;
  double seconds = 0;
  Sample timeline;  // operations in equal slices of the window; empty if it should not be judged for drift
  double slices_in_period = 0;  // of a CPU quota, if there is one
};

// A difference counts only if it is both large and beyond the noise. docs/experiments.md has the rules.
Regime judge_regime(const std::vector<Course>& replicas);

}  // namespace spinlab
