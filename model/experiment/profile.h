#pragma once

#include <cstdint>
#include <vector>

#include "experiment/summary.h"

// Reduces whole runs to the little that a summary keeps of them.
namespace spinlab {

using Runs = std::vector<const RunResult*>;

template <class Measure>
double total(const Runs& runs, const Measure& measure) {
  double sum = 0;
  for (const RunResult* run : runs) sum += static_cast<double>(measure(*run));
  return sum;
}

// no_value if there is nothing to divide by.
double ratio(double part, double whole);
// Operations in a second.
double rate_of(const Runs& runs);
double ci95_of_rate(const Runs& runs);
double jain_index(const std::vector<std::uint64_t>& counts);
// One of the histogram's figures in ns, or no_value if it has no values.
double ns_unless_empty(const Histogram& histogram, double picoseconds);
double quantile_ns(const Histogram& histogram, double fraction);

// All but its timelines.
Profile profile_of(const RunSpec& spec, const Runs& runs);
Timeline timeline_of(const RunResult& run, Start start);
// As LockSummary::waits.
std::vector<std::uint64_t> coarse_counts(const Histogram& histogram);

}  // namespace spinlab
