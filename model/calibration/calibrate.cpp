#include "calibration/calibrate.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "calibration/fitted_file.h"
#include "engine/random.h"
#include "machine/handoff.h"
#include "machine/machine_file.h"

namespace spinlab {
namespace {

constexpr int folds = 5;
// With more cores than this, one fold has pairs enough.
constexpr int most_cores_for_every_fold = 24;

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
void append_errors(const Machine& machine, const LatencyMatrix& measured, const LatencyMatrix* skipped,
                   std::vector<double>& errors) {
  for (CpuId a = 0; a < measured.size(); ++a) {
    for (CpuId b = 0; b < a; ++b) {
      const CoreId one = machine.cpus[a].core;
      const CoreId other = machine.cpus[b].core;
      if (measured.at(a, b) == 0 || (skipped != nullptr && (one == other || skipped->at(one, other) > 0)))
        continue;
      const double ns = static_cast<double>(handoff_time(machine, a, b, 0)) / nanosecond;
      errors.push_back(std::abs(ns / measured.at(a, b) - 1));
    }
  }
}

// The file as it would be if all its figures had been guessed from the other machine.
Node borrowed(const CalibrationRequest& request) {
  Node file = Node::map({{"description", "Calibrated from " + request.origin}});
  for (const Node::Entry& entry : request.like.entries()) {
    if (entry.key != "name" && entry.key != "description" && entry.key != "sources") file.set(entry);
  }
  for (const char* key : {"core_types", "coherence"})
    set_source(file, key, "estimated: as on " + request.like_name);
  return file;
}

// The fit is of one transfer for each hand-off, so a borrowed rule that breaks that must give way.
void keep_one_transfer_per_handoff(const Machine& like, Node& file, std::vector<std::string>& warnings) {
  const auto change = [&](const std::string& key, const std::string& value) {
    file.find("coherence")->set(key, value);
    set_source(file, "coherence." + key, "estimated: the fit assumes it");
    warnings.push_back(fmt::format("'coherence.{}' is changed to '{}', which the fit assumes", key, value));
  };
  if (like.has_lse && like.coherence.atomics_place != AtomicsPlace::near) change("atomics_place", "near");
  if (!like.has_lse && like.coherence.exclusive_fetch != ExclusiveFetch::unique)
    change("exclusive_fetch", "unique");
}

void record_sources(const std::string& origin, bool smt, Calibration& result) {
  const std::string fitted = "fitted: to " + origin;
  const std::string error =
      fmt::format("; median error {:.1f}% on held-out pairs", 100 * result.held_out.median);
  set_source(result.file, "topology",
             fitted + ", whose line is at home 0" + (result.held_out.pairs > 0 ? error : ""));
  set_source(result.file, "coherence.forwards_directly", fitted);
  if (smt) set_source(result.file, "coherence.sibling_handoff", fitted);
}

std::string counted(std::size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

double median_handoff_ns(const Machine& machine, HomeId home) {
  std::vector<double> times;
  const auto cpus = static_cast<CpuId>(machine.cpus.size());
  const CpuId stride = cpus > 128 ? 7 : 1;
  for (CpuId a = 0; a < cpus; ++a) {
    for (int b = a + 1; b < cpus; b += stride)
      times.push_back(static_cast<double>(handoff_time(machine, a, b, home)));
  }
  return median(std::move(times)) / nanosecond;
}

}  // namespace

FitErrors summarise_errors(std::vector<double> errors) {
  if (errors.empty()) return {};
  std::ranges::sort(errors);
  return {static_cast<int>(errors.size()), median(errors), errors[errors.size() * 9 / 10]};
}

Calibration calibrate(const CalibrationRequest& request) {
  const Machine like = read_machine(request.like);
  Calibration result{.matrix = request.matrix};
  Node base = request.like;
  if (!request.like_name.empty()) {
    base = borrowed(request);
    keep_one_transfer_per_handoff(like, base, result.warnings);
  }
  const Cores cores = find_cores(request.matrix);
  const std::vector<Structure> structures = candidate_structures(cores, request.sockets);
  if (structures.empty()) {
    throw InputError({request.origin},
                     fmt::format("its latencies do not fall into {} sockets", request.sockets));
  }
  const auto fit_to = [&](const LatencyMatrix& seen) {
    return fitted_file(base, like, cores, fit_fabric(seen, structures, like.coherence.forwards_directly));
  };

  result.file = fit_to(cores.matrix);
  result.machine = read_machine(result.file);
  std::vector<double> errors;
  append_errors(result.machine, request.matrix, nullptr, errors);
  result.fitted = summarise_errors(std::exchange(errors, {}));
  for (int fold = 0; fold < folds_for(cores.matrix.size()); ++fold) {
    const LatencyMatrix seen = without_fold(cores.matrix, fold);
    append_errors(read_machine(fit_to(seen)), request.matrix, &seen, errors);
  }
  result.held_out = summarise_errors(errors);

  record_sources(request.origin, cores.sibling_ns > 0, result);
  if (cores.cpus.size() == 1) {
    set_source(result.file, "topology", "estimated: one core shows no distances");
    result.warnings.emplace_back(
        "all the CPUs are threads of one core, so the distance to its home is a guess");
  }
  if (result.fitted.median > target_error) {
    result.warnings.emplace_back(
        "the fit is poor: the matrix is noisy, or has more levels than cores, clusters and sockets");
  }
  return result;
}

std::string summary(const Calibration& calibration) {
  const Machine& machine = calibration.machine;
  const int caches = machine.site_count - machine.home_count;
  std::string text = fmt::format("Found {}, {}, {} and {}.\n", counted(machine.cpus.size(), "CPU"),
                                 counted(machine.core_count, "core"), counted(caches, "cluster"),
                                 counted(machine.socket_count, "socket"));
  text += fmt::format("The measured line is at home 0 of {}: set 'home: 0' to reproduce the matrix.\n",
                      machine.home_count);
  std::vector<double> medians(machine.home_count);
  for (HomeId home = 0; home < machine.home_count; ++home) medians[home] = median_handoff_ns(machine, home);
  text += fmt::format("Median hand-off: {:.1f} ns there, and {:.1f} to {:.1f} ns over all homes.\n",
                      medians[0], std::ranges::min(medians), std::ranges::max(medians));
  for (const auto& [which, errors] : {std::pair{"Fitted", calibration.fitted},
                                      {"Held out", calibration.held_out},
                                      {"Simulated", calibration.simulated}}) {
    if (errors.pairs == 0) continue;
    text +=
        fmt::format("{}: median error {:.1f}%, 90th percentile {:.1f}%, on {}.\n", which, 100 * errors.median,
                    100 * errors.ninetieth_percentile, counted(errors.pairs, "pair"));
  }
  return text;
}

}  // namespace spinlab
