#pragma once

#include <string>
#include <vector>

#include "experiment/metric_test.h"
#include "store/results.h"

namespace spinlab {

// The verdict of `--require`.
struct Gate {
  std::vector<std::string> met;     // a sentence for each requirement that every point meets
  std::vector<std::string> missed;  // a sentence for each point that misses one, up to a limit

  // Each point that the test applies to has an outcome: why it misses, or else nothing.
  void judge(const MetricTest& test, const std::vector<std::string>& outcomes);
  [[nodiscard]] std::vector<std::string> sentences() const;
};

// A baseline has no speedup to require, nor has a point whose baseline is in another shard. A point that the
// machine cannot run is passed over.
Gate gate_of(const Results& results, const std::vector<MetricTest>& requirements);

}  // namespace spinlab
