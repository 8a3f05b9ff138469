#include "commands/calibrate/calibrate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "commands/calibrate/fitted_file.h"
#include "commands/calibrate/handoff_meter.h"
#include "engine/random.h"
#include "machine/machine_file.h"

namespace spinlab {
namespace {

constexpr int folds = 5;
// With more cores than this, one fold has pairs enough.
constexpr int most_cores_for_every_fold = 24;
// A simulated hand-off may be this far from the formula before the links are fitted again to allow for it.
constexpr double negligible_stretch = 0.04;
constexpr int refits = 4;
// A class of pair is badly fitted past either of these.
constexpr double worst_class_median = 0.1;
constexpr double worst_class_tail = 0.35;
// Nearest neighbours are picked for being low, so noise alone gives them a larger error.
constexpr double worst_nearest_median = 0.2;
constexpr double least_topology_doubt = 0.05;

int folds_for(int cores) {
  if (cores < 3) return 0;
  return cores <= most_cores_for_every_fold ? folds : 1;
}

// Whole pairs of cores, or an SMT sibling would give the answer away. Every core loses as many as any other.
LatencyMatrix without_fold(const LatencyMatrix& cores, int fold) {
  std::vector<int> ticket(cores.size());
  Random random;
  for (int core = 0; core < cores.size(); ++core) {
    const auto other = random.below(core + 1);
    ticket[core] = ticket[other];
    ticket[other] = core;
  }
  LatencyMatrix kept = cores;
  for (int a = 0; a < cores.size(); ++a) {
    for (int b = 0; b < a; ++b) {
      if ((ticket[a] + ticket[b]) % folds == fold) kept.set(a, b, 0);
    }
  }
  return kept;
}

// Over the pairs of CPUs whose cores are not in `skipped`.
void append_errors(const Machine& machine, const Stretch& stretch, const LatencyMatrix& measured,
                   const LatencyMatrix* skipped, std::vector<double>& errors) {
  for (CpuId a = 0; a < measured.size(); ++a) {
    for (CpuId b = 0; b < a; ++b) {
      const CoreId one = machine.cpus[a].core;
      const CoreId other = machine.cpus[b].core;
      if (measured.at(a, b) == 0 || (skipped != nullptr && (one == other || skipped->at(one, other) > 0)))
        continue;
      errors.push_back(std::abs(stretch.handoff_ns(machine, a, b) / measured.at(a, b) - 1));
    }
  }
}

// The latencies of one bare transfer, if hand-offs are stretched so.
Cores unstretched(Cores cores, const Machine& machine, const Stretch& stretch) {
  cores.sibling_ns /= stretch[PairClass::core];
  for (CoreId a = 0; a < cores.matrix.size(); ++a) {
    for (CoreId b = 0; b < a; ++b)
      cores.matrix.set(
          a, b, cores.matrix.at(a, b) / stretch[class_of_pair(machine, cores.cpus[a][0], cores.cpus[b][0])]);
  }
  return cores;
}

// One set of rules and costs, with links fitted under them.
struct LinkFit : FittedMachine {
  Node base;
  Cores target;  // what the formula was fitted to

  // The largest median error of a class that the machine has.
  [[nodiscard]] double miss() const {
    double worst = 0;
    for (std::size_t i = 0; i + 1 < classes.size(); ++i) worst = std::max(worst, classes[i].errors.median);
    return worst;
  }
};

// Fits the formula, and then shortens the links for as long as that brings a simulated hand-off closer.
LinkFit fit_links(const Node& base, const Cores& cores, const Fabric& fabric, const LatencyMatrix& measured) {
  const Machine like = read_machine(base);
  const auto attempt = [&](const Cores& target, const Fabric& links) {
    LinkFit fit{{fitted_file(base, like, target, links)}, base, target};
    fit.machine = read_machine(fit.file);
    fit.stretch = HandoffMeter(fit.file).stretch();
    if (fit.stretch.largest() < negligible_stretch) fit.stretch = {};
    fit.classes = fit_by_class(fit.machine, fit.stretch, measured);
    return fit;
  };
  LinkFit best = attempt(cores, fabric);
  for (int round = 0; round < refits && best.stretch.largest() > 0; ++round) {
    const Cores target = unstretched(cores, best.machine, best.stretch);
    LinkFit next = attempt(target, fit_latencies(target.matrix, fabric.structure, fabric.plan));
    if (next.miss() > best.miss() - negligible_stretch / 10) break;
    best = std::move(next);
  }
  return best;
}

// The one borrowed rule under which a hand-off is not a single transfer, and what it would have to be.
std::optional<std::pair<std::string, std::string>> rule_for_one_transfer(const Machine& like) {
  if (like.has_lse && like.coherence.atomics_place != AtomicsPlace::near) return {{"atomics_place", "near"}};
  if (!like.has_lse && like.coherence.exclusive_fetch != ExclusiveFetch::unique)
    return {{"exclusive_fetch", "unique"}};
  return std::nullopt;
}

// The formula can fit where a run does not: far atomics hide the differences between cores.
bool reproduces(const LinkFit& fit, const LatencyMatrix& measured) {
  constexpr int pairs = 100;
  return fit.miss() <= worst_class_median &&
         HandoffMeter(fit.file).errors(measured, pairs).median < target_error;
}

// A borrowed rule gives way only if no links reproduce the matrix under it.
LinkFit fit_borrowed(const CalibrationRequest& request, const Machine& like, const Cores& cores,
                     const Fabric& fabric, std::vector<std::string>& warnings) {
  Node base = borrowed_file(request.like, request.like_name, "Calibrated from " + request.origin);
  for (const std::string& key : request.supplied) set_source(base, key, "sourced: given to calibrate");
  LinkFit kept = fit_links(base, cores, fabric, request.matrix);
  const auto rule = rule_for_one_transfer(like);
  const bool is_its_own = request.like_name.empty();
  if (!rule || (is_its_own ? kept.miss() <= worst_class_median : reproduces(kept, request.matrix)))
    return kept;
  base.find("coherence")->set(rule->first, rule->second);
  set_source(base, "coherence." + rule->first, "estimated: the matrix cannot be reproduced otherwise");
  LinkFit changed = fit_links(base, cores, fabric, request.matrix);
  if (!reproduces(changed, request.matrix) && changed.miss() > kept.miss() - target_error) return kept;
  warnings.push_back(
      fmt::format("'coherence.{}' is changed to '{}', as the matrix cannot be reproduced otherwise",
                  rule->first, rule->second));
  return changed;
}

ErrorSummary held_out_errors(const LinkFit& fit, const std::vector<Structure>& structures,
                             const LatencyMatrix& measured) {
  const Machine like = read_machine(fit.base);
  std::vector<double> errors;
  for (int fold = 0; fold < folds_for(fit.target.matrix.size()); ++fold) {
    const LatencyMatrix seen = without_fold(fit.target.matrix, fold);
    const Fabric fabric = fit_fabric(seen, structures, like.coherence.forwards_directly);
    append_errors(read_machine(fitted_file(fit.base, like, fit.target, fabric)), fit.stretch, measured, &seen,
                  errors);
  }
  return summarise_errors(errors);
}

void record_sources(const std::string& origin, const Cores& cores, Calibration& result) {
  const std::string fitted = "fitted: to " + origin;
  const std::string error =
      fmt::format("; median error {:.1f}% on held-out pairs", 100 * result.held_out.median);
  set_source(result.file, "topology",
             fitted + ", whose line is at home 0" + (result.held_out.points > 0 ? error : ""));
  set_source(result.file, "coherence.forwards_directly", fitted);
  if (cores.sibling_ns > 0) set_source(result.file, "coherence.sibling_handoff", fitted);
  if (cores.cpus.size() == 1) {
    set_source(result.file, "topology", "estimated: one core shows no distances");
    return;
  }
  const double doubt =
      std::clamp(std::max(result.held_out.median, result.fitted.median), least_topology_doubt, 0.5);
  const Node range(fmt::format("{:.2f}x..{:.2f}x", 1 - doubt, 1 + doubt));
  Node& ranges = result.file.section("ranges");
  ranges.set("topology", range);
  if (cores.sibling_ns > 0) ranges.set("coherence.sibling_handoff", range);
  // The links were fitted under this rule, and mean nothing under the other.
  ranges.set("coherence.forwards_directly",
             Node::list({*result.file.find("coherence")->find("forwards_directly")}));
}

void add_warnings(const Cores& cores, bool has_new_type, Calibration& result) {
  std::vector<std::string>& warnings = result.warnings;
  if (cores.cpus.size() == 1)
    warnings.emplace_back("all the CPUs are threads of one core, so the distance to its home is a guess");
  if (has_new_type) {
    warnings.push_back(
        fmt::format("the cores are of two kinds, and 'core_types.{}' is only a copy of the other; "
                    "give it its own clock and costs",
                    result.machine.core_types.back().name));
  }
  const Machine& machine = result.machine;
  const int type = machine.cpus.front().type;
  if (machine.core_types.size() > 1 &&
      std::ranges::count(machine.cpus, type, &Cpu::type) == std::ssize(machine.cpus)) {
    warnings.push_back(
        fmt::format("the matrix shows one kind of core, so all are taken to be the fastest, {}",
                    in_quotes(machine.core_types[type].name)));
  }
  if (result.fitted.median > target_error)
    warnings.emplace_back(
        "the fit is poor: the matrix is noisy, or has more levels than cores, clusters and sockets");
  for (const ClassFit& pairs : result.classes) {
    const double worst =
        &pairs == &result.classes.back() && cores.cpus.size() > 1 ? worst_nearest_median : worst_class_median;
    if (pairs.errors.median <= worst && pairs.errors.ninetieth_percentile <= worst_class_tail) continue;
    warnings.push_back(fmt::format(
        "one class of pair is badly fitted, {}: the median error is {:.0f}%, and the 90th percentile {:.0f}%",
        pairs.name, 100 * pairs.errors.median, 100 * pairs.errors.ninetieth_percentile));
  }
}

}  // namespace

Calibration calibrate(const CalibrationRequest& request) {
  const Machine like = read_machine(request.like);
  if (request.smt > 0 && request.matrix.size() % request.smt != 0) {
    throw InputError({request.origin}, fmt::format("its {} CPUs do not make cores of {} threads",
                                                   request.matrix.size(), request.smt));
  }
  const Cores cores = find_cores(request.matrix, request.smt);
  if (cores.cpus.size() < request.matrix.size() && cores.sibling_ns == 0)
    throw InputError({request.origin}, "it has no latency between two threads of a core");
  const std::vector<Structure> structures = candidate_structures(cores, request.sockets);
  if (structures.empty()) {
    throw InputError({request.origin},
                     fmt::format("its latencies do not fall into {} sockets", request.sockets));
  }
  const Fabric fabric = fit_fabric(cores.matrix, structures, like.coherence.forwards_directly);
  std::vector<std::string> warnings;
  const LinkFit fit = request.like_name.empty() ? fit_links(request.like, cores, fabric, request.matrix)
                                                : fit_borrowed(request, like, cores, fabric, warnings);
  std::vector<double> errors;
  append_errors(fit.machine, fit.stretch, request.matrix, nullptr, errors);
  Calibration result{fit,
                     request.like_name,
                     request.matrix,
                     summarise_errors(errors),
                     held_out_errors(fit, structures, request.matrix),
                     {},
                     warnings};
  record_sources(request.origin, cores, result);
  add_warnings(cores, fit.machine.core_types.size() > like.core_types.size(), result);
  return result;
}

}  // namespace spinlab
