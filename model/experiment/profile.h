#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "experiment/summary.h"

// Reduces whole runs to the little that a summary keeps of them.
namespace spinlab {

using Runs = std::vector<const RunResult*>;

template <class Measure>
double total(const Runs& runs, const Measure& measure) {
  double sum = 0;
  for (const RunResult* run : runs) sum += static_cast<double>(std::invoke(measure, *run));
  return sum;
}

// The sum of one histogram of each run.
template <class Pick>
Histogram merged(const Runs& runs, const Pick& pick) {
  Histogram all;
  for (const RunResult* run : runs) all.merge(std::invoke(pick, *run));
  return all;
}

// no_value if there is nothing to divide by.
double ratio(double part, double whole);
// Operations in a second.
double rate_of(const Runs& runs);
double ci95_of_rate(const Runs& runs);
// Summed over the runs.
double threads_in_role(const Runs& runs, std::size_t role);
double jain_index(const std::vector<std::uint64_t>& counts);
// One of the histogram's figures in ns, or no_value if it has no values.
double ns_unless_empty(const Histogram& histogram, double picoseconds);
double quantile_ns(const Histogram& histogram, double fraction);

// All but its timelines.
Profile profile_of(const RunSpec& spec, const Runs& runs);
Timeline timeline_of(const RunResult& run, Start start);
// As LockSummary::waits.
std::vector<std::uint64_t> coarse_counts(const Histogram& histogram);

// The metrics of each role, counter and timer that the program names. With no runs, this gives their names.
std::vector<OwnMetric> own_metrics_of(const Program& program, const Runs& runs);
// How far the rate of these runs rests on each of rate_causes.
RateShares rate_shares(const Program& program, const Runs& runs);
// Adds the notes and lower bounds, which say where figures are not measurements of what their names say. A
// short window may also make the point unsettled, and widen its interval.
void add_notes(Summary& summary, const Point& point, const Runs& runs);

}  // namespace spinlab
