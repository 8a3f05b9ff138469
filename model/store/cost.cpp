#include "store/cost.h"

#include <algorithm>
#include <ctime>

#include "engine/random.h"
#include "experiment/window.h"
#include "simulation/simulate.h"

namespace spinlab {
namespace {

// The process's CPU time, which other work on the host does not stretch.
double cpu_seconds() {
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

double seconds_for_share(RunSpec spec, int divisor, RunResult& result) {
  spec.warmup /= divisor;
  spec.duration = (spec.duration + divisor - 1) / divisor;
  spec.iterations = (spec.iterations + divisor - 1) / divisor;
  const double start = cpu_seconds();
  result = simulate(spec);
  return cpu_seconds() - start;
}

// Times ever longer shares. Setting a run up and winding it down cost the same for any share, so only the
// rise from one share to the next is scaled up.
double seconds_for(Point point, const Replica& replica) {
  constexpr int first_divisor = 256;
  constexpr int growth = 4;
  constexpr double long_enough = 0.05;
  RunResult result;
  double before = seconds_for_share(point.spec(replica), first_divisor, result);
  for (int divisor = first_divisor / growth; divisor >= 1; divisor /= growth) {
    const double seconds = seconds_for_share(point.spec(replica), divisor, result);
    const double rise = seconds - before;
    if (divisor > 1 && rise >= std::max(long_enough, before))
      return seconds + rise * (divisor - 1) * growth / (growth - 1);
    before = seconds;
  }
  const Picoseconds longer = result.status == RunStatus::ok ? longer_window(point, {&result}) : 0;
  if (longer == 0 || !is_window_short(point, {&result})) return before;
  point.shared.duration = longer;
  return before + seconds_for(std::move(point), replica);
}

}  // namespace

double seconds_per_run(const std::vector<PlannedRun>& runs, bool fast_forward) {
  constexpr std::size_t most_samples = 16;
  constexpr std::size_t usual_replicas = 6;
  const std::size_t samples = std::min(runs.size(), most_samples);
  Random random(1);
  double seconds = 0;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    // At random within even slices, since even steps could fall in with the order of the points.
    Point point = runs[(sample * runs.size() + random.below(runs.size())) / samples].build();
    if (!point.unsupported.empty()) continue;
    point.shared.fast_forward = fast_forward;
    // Under `precision` the list is only the most that may run.
    const std::size_t replicas =
        point.precision > 0 ? std::min(point.replicas.size(), usual_replicas) : point.replicas.size();
    seconds += seconds_for(point, point.replicas[random.below(replicas)]) * static_cast<double>(replicas) /
               static_cast<double>(samples);
  }
  return seconds;
}

}  // namespace spinlab
