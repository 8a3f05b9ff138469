#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "commands/calibrate/calibrate.h"
#include "machine/handoff.h"
#include "numerics/quantiles.h"

namespace spinlab {
namespace {

std::string counted(std::size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

double median_handoff_ns(const Machine& machine, const Stretch& stretch, HomeId home) {
  std::vector<double> times;
  const auto cpus = static_cast<CpuId>(machine.cpus.size());
  const int stride = cpus > 128 ? 7 : 1;
  for (CpuId a = 0; a < cpus; ++a) {
    for (int b = a + 1; b < cpus; b += stride)
      times.push_back(static_cast<double>(handoff_time(machine, a, b, home)) *
                      stretch[class_of_pair(machine, a, b)]);
  }
  return median(std::move(times)) / nanosecond;
}

}  // namespace

std::string summary(const Calibration& calibration) {
  const Machine& machine = calibration.machine;
  const int caches = machine.site_count - machine.home_count;
  std::string text = fmt::format("Found {}, {}, {} and {}.\n", counted(machine.cpus.size(), "CPU"),
                                 counted(machine.core_count, "core"), counted(caches, "cluster"),
                                 counted(machine.socket_count, "socket"));
  text += fmt::format("The measured line is at home 0 of {}: set 'home: 0' to reproduce the matrix.\n",
                      machine.home_count);
  std::vector<double> medians(machine.home_count);
  for (HomeId home = 0; home < machine.home_count; ++home)
    medians[home] = median_handoff_ns(machine, calibration.stretch, home);
  text += fmt::format("Median hand-off: {:.1f} ns there, and {:.1f} to {:.1f} ns over all homes.\n",
                      medians[0], std::ranges::min(medians), std::ranges::max(medians));
  for (const auto& [which, errors] : {std::pair{"Fitted", calibration.fitted},
                                      {"Held out", calibration.held_out},
                                      {"Simulated", calibration.simulated}}) {
    if (errors.points == 0) continue;
    text +=
        fmt::format("{}: median error {:.1f}%, 90th percentile {:.1f}%, on {}.\n", which, 100 * errors.median,
                    100 * errors.ninetieth_percentile, counted(errors.points, "pair"));
  }
  text += fmt::format("{:<26}{:>7}{:>13}{:>10}{:>14}{:>17}\n", "Class of pair", "pairs", "measured ns",
                      "model ns", "median error", "90th percentile");
  for (const ClassFit& pairs : calibration.classes) {
    text += fmt::format("{:<26}{:>7}{:>13.1f}{:>10.1f}{:>13.1f}%{:>16.1f}%\n", pairs.name,
                        pairs.errors.points, pairs.measured_ns, pairs.model_ns, 100 * pairs.errors.median,
                        100 * pairs.errors.ninetieth_percentile);
  }
  return text;
}

}  // namespace spinlab
