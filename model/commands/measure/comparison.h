#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "commands/measure/repeats.h"
#include "store/saved_runs.h"

namespace spinlab::measure {

// Something that the scheduler does to threads, which both a real run and a simulation count.
struct SwitchCount {
  const char* name;  // its metric's, less "_per_op"
  const char* label;
  double Repeat::* total;
  double Metrics::* per_op;
};

inline constexpr std::array<SwitchCount, 3> switch_counts{
    {{"preemptions", "preemptions/op", &Repeat::preemptions, &Metrics::preemptions_per_op},
     {"holder_preemptions", "of holders", &Repeat::holder_preemptions, &Metrics::holder_preemptions_per_op},
     {"sleeps", "sleeps/op", &Repeat::sleeps, &Metrics::sleeps_per_op}}};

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
                                   std::vector<Repeat> repeats, SavedRuns& saved, const RunOptions& options,
                                   const std::optional<Experiment>& as_emitted = std::nullopt);

}  // namespace spinlab::measure
