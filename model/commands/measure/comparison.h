#pragma once

#include <string>
#include <vector>

#include "commands/measure/repeats.h"
#include "experiment/runner.h"

namespace spinlab::measure {

struct ComparedPoint {
  Summary measured;
  Summary simulated;
  double error = no_value;  // simulated over measured throughput, less 1
  double cpu_share = no_value;
  std::vector<double> rates;  // of each repeat
  std::vector<std::string> warnings;
};

// Simulates these points, and puts the repeats beside them. Throws an InputError if a repeat is of no point
// of the experiment.
std::vector<ComparedPoint> compare(const Experiment& experiment, const std::vector<std::size_t>& indices,
                                   const std::vector<Repeat>& repeats, const RunOptions& options);

}  // namespace spinlab::measure
