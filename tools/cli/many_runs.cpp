#include "cli/many_runs.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.h"
#include "store/cost.h"

namespace spinlab {
namespace {

std::string rough_duration(double seconds) {
  constexpr double minute = 60;
  constexpr double hour = 3600;
  if (seconds >= 2 * hour) return fmt::format("{:.0f} h", seconds / hour);
  if (seconds >= 2 * minute) return fmt::format("{:.0f} min", seconds / minute);
  return fmt::format("{:.0f} s", std::max(seconds, 1.0));
}

}  // namespace

void tell_if_resuming(const SavedRuns& saved) {
  if (saved.size() > 0) tell(fmt::format("Resuming, with {} runs already saved.", saved.size()));
}

void tell_cost(const std::string& opening, double runs, const std::vector<PlannedRun>& sample,
               const RunOptions& options) {
  const double seconds = runs * seconds_per_run(sample, options.fast_forward);
  const int jobs = std::min(options.job_count(), usable_cpus());
  tell(fmt::format(
      "{} {:.0f} runs of a point: roughly {} of CPU time{}.", opening, runs, rough_duration(seconds),
      jobs > 1 ? fmt::format(", or {} with {} jobs", rough_duration(seconds / jobs), jobs) : ""));
}

}  // namespace spinlab
