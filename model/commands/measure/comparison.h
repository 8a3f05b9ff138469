#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/measure/repeats.h"
#include "store/saved_runs.h"

namespace spinlab::measure {

struct ComparedPoint {
  Summary measured;
  Summary simulated;
  double error = no_value;  // simulated over measured throughput, less 1
  double cpu_share = no_value;
  std::vector<double> rates;  // of each repeat
  std::vector<std::string> warnings;
};

// Simulates these points on the CPUs that were measured, and puts the repeats beside them. `as_emitted` is
// the experiment on the machine that its program was written for, if that was another. Throws an InputError
// if a repeat is of no point of the experiment.
std::vector<ComparedPoint> compare(const Experiment& experiment, const std::vector<std::size_t>& indices,
                                   const std::vector<Repeat>& repeats, SavedRuns& saved,
                                   const RunOptions& options,
                                   const std::optional<Experiment>& as_emitted = std::nullopt);

}  // namespace spinlab::measure
