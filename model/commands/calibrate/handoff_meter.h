#pragma once

#include "commands/calibrate/pair_errors.h"
#include "settings/node.h"
#include "simulation/run_spec.h"

namespace spinlab {

// Measures a simulated machine as the matrix tools measure a real one, with the line at home 0.
class HandoffMeter {
 public:
  explicit HandoffMeter(const Node& machine);

  [[nodiscard]] double ns(CpuId a, CpuId b) const;
  // Over every pair of CPUs, or an even sample of `most_pairs`.
  [[nodiscard]] ErrorSummary errors(const LatencyMatrix& measured, int most_pairs) const;
  // From a few pairs of each class.
  [[nodiscard]] Stretch stretch() const;

 private:
  RunSpec spec_;
};

}  // namespace spinlab
