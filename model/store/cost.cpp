#include "store/cost.h"

#include <algorithm>
#include <chrono>

#include "engine/random.h"
#include "simulation/simulate.h"

namespace spinlab {
namespace {

double seconds_for_share(RunSpec spec, int divisor) {
  spec.warmup /= divisor;
  spec.duration = (spec.duration + divisor - 1) / divisor;
  spec.iterations = (spec.iterations + divisor - 1) / divisor;
  const auto start = std::chrono::steady_clock::now();
  simulate(spec);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// Ever longer shares, until one takes long enough to time.
double seconds_for(const RunSpec& spec) {
  constexpr int first_divisor = 256;
  constexpr int growth = 4;
  constexpr double long_enough = 0.1;
  for (int divisor = first_divisor;; divisor /= growth) {
    const double seconds = seconds_for_share(spec, divisor);
    if (seconds >= long_enough || divisor <= growth) return seconds * divisor;
  }
}

}  // namespace

double seconds_per_run(const std::vector<PlannedRun>& runs, bool fast_forward) {
  constexpr std::size_t most_samples = 16;
  const std::size_t samples = std::min(runs.size(), most_samples);
  Random random(1);
  double seconds = 0;
  for (std::size_t sample = 0; sample < samples; ++sample) {
    // At random within even slices, since even steps could fall in with the order of the points.
    const Point point = runs[(sample * runs.size() + random.below(runs.size())) / samples].build();
    if (!point.unsupported.empty()) continue;
    RunSpec spec = point.spec(point.replicas[random.below(point.replicas.size())]);
    spec.fast_forward = fast_forward;
    seconds += seconds_for(spec) * static_cast<double>(point.replicas.size()) / static_cast<double>(samples);
  }
  return seconds;
}

}  // namespace spinlab
