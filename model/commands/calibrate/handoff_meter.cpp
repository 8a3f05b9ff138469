#include "commands/calibrate/handoff_meter.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "engine/random.h"
#include "experiment/experiment.h"
#include "machine/handoff.h"
#include "numerics/quantiles.h"
#include "settings/units.h"
#include "simulation/simulate.h"

namespace spinlab {
namespace {

// Enough that the window's edges cost at most 0.2%.
constexpr int handoffs_in_window = 500;
constexpr int handoffs_in_warmup = 50;
constexpr int fetches_in_warmup = 4;

}  // namespace

HandoffMeter::HandoffMeter(const Node& machine) {
  const Node experiment = Node::map(
      {{"machine", machine}, {"workload", "ping-pong"}, {"threads", "2"}, {"home", "0"}, {"start", "calm"}});
  const Point point = Experiment::from_node(experiment).point(0);
  if (!point.unsupported.empty()) throw std::runtime_error(point.unsupported);
  spec_ = point.spec(point.replicas.front());
}

double HandoffMeter::ns(CpuId a, CpuId b) const {
  RunSpec spec = spec_;
  spec.cpus = spec.pinned_to = {a, b};
  const Machine& machine = *spec.machine;
  const Picoseconds expected = handoff_time(machine, a, b, spec.home);
  // The line first comes from its home, which may be far slower than a hand-off between neighbours.
  const Picoseconds to_home = std::max(machine.from_site(spec.home, machine.cpus[a].core),
                                       machine.from_site(spec.home, machine.cpus[b].core));
  const Picoseconds first_fetch = 2 * to_home + machine.coherence.home_lookup;
  spec.warmup = std::max(handoffs_in_warmup * expected, fetches_in_warmup * first_fetch);
  spec.duration = handoffs_in_window * expected;
  const RunResult result = simulate(spec);
  if (result.status != RunStatus::ok)
    throw std::runtime_error("a simulated hand-off failed: " + result.reason);
  return in_ns(result.window) / static_cast<double>(std::max<std::uint64_t>(result.ops, 1));
}

ErrorSummary HandoffMeter::errors(const LatencyMatrix& measured, int most_pairs) const {
  std::vector<double> errors;
  Random random;
  int left = measured.size() * (measured.size() - 1) / 2;
  for (CpuId a = 0; a < measured.size(); ++a) {
    for (CpuId b = 0; b < a; ++b) {
      const bool chosen = random.below(left--) < most_pairs - errors.size();
      if (chosen && measured.at(a, b) > 0) errors.push_back(std::abs(ns(a, b) / measured.at(a, b) - 1));
    }
  }
  return summarise_errors(errors);
}

Stretch HandoffMeter::stretch() const {
  constexpr std::size_t samples = 7;
  const Machine& machine = *spec_.machine;
  std::map<PairClass, std::vector<std::pair<CpuId, CpuId>>> classes;
  for (CpuId a = 0; a < machine.cpus.size(); ++a) {
    for (CpuId b = 0; b < a; ++b) classes[class_of_pair(machine, a, b)].emplace_back(a, b);
  }
  Stretch found;
  for (const auto& [kind, pairs] : classes) {
    std::vector<double> ratios(std::min(samples, pairs.size()));
    for (std::size_t i = 0; i < ratios.size(); ++i) {
      const auto [a, b] = pairs[(2 * i + 1) * pairs.size() / (2 * ratios.size())];
      ratios[i] = ns(a, b) / Stretch().handoff_ns(machine, a, b);
    }
    found[kind] = median(ratios);
  }
  return found;
}

}  // namespace spinlab
