#include "commands/probe/learn.h"

#include <fmt/format.h>

#include <algorithm>

#include "commands/calibrate/fitted_file.h"
#include "commands/probe/host_machine.h"
#include "numerics/quantiles.h"

namespace spinlab::probe {
namespace {

struct SuiteFigures {
  std::vector<SuitePoint> observations;
  int disturbed = 0;  // points with too few undisturbed repeats, which are left out
  int scattered = 0;  // points whose repeats disagree
};

SuiteFigures figures_of(const Findings& findings) {
  constexpr std::size_t fewest_repeats = 3;
  SuiteFigures figures;
  for (const SuitePoint& point : suite_points(static_cast<int>(findings.handoffs.cpus.size()))) {
    std::vector<double> rates;
    std::vector<double> fairness;
    for (const measure::Repeat& repeat : findings.suite) {
      if (repeat.label != point.label() || repeat.status != RunStatus::ok || repeat.ops == 0 ||
          repeat.cpu_share < measure::undisturbed_share)
        continue;
      rates.push_back(repeat.rate());
      fairness.push_back(repeat.fairness);
    }
    if (rates.size() < fewest_repeats) {
      ++figures.disturbed;
      continue;
    }
    // By the quartiles, since each repeat's lines have other homes.
    if (quantile(rates, 0.75) > measure::widest_agreement * quantile(rates, 0.25)) ++figures.scattered;
    figures.observations.push_back(
        {point.group, point.benchmark, point.threads, median(rates), median(fairness)});
  }
  return figures;
}

// The hand-offs were timed in rounds, and the suite times one of them again, later.
std::string instability_of(const Handoffs& handoffs, const SuiteFigures& figures) {
  const auto sentence = [](double one, double other) {
    return fmt::format("the same hand-offs took {:.0f} ns at one time and {:.0f} ns at another", one, other);
  };
  if (!handoffs.rounds.empty()) {
    const auto [least, most] = std::ranges::minmax(handoffs.rounds);
    if (most > measure::widest_agreement * least) return sentence(least, most);
  }
  for (const SuitePoint& observation : figures.observations) {
    constexpr double widest_between_homes = 1.6;
    const double later = 1e9 / observation.ops_per_s;
    const double first = handoffs.ns[1];
    if (observation.group == "hand_off" && std::max(later / first, first / later) > widest_between_homes)
      return sentence(first, later);
  }
  return "";
}

}  // namespace

LearntMachine learn_machine(const Findings& findings, FitOptions options) {
  Calibration calibration = host_machine(findings.instructions, findings.handoffs);
  std::vector<std::string>& warnings = calibration.warnings;
  warnings.insert(warnings.end(), findings.warnings.begin(), findings.warnings.end());

  const SuiteFigures figures = figures_of(findings);
  if (const std::string cause = instability_of(findings.handoffs, figures); !cause.empty()) {
    options.is_unstable = true;
    set_source(calibration.file, "topology", "estimated: the host was unstable; " + cause);
    warnings.push_back("the host is unstable: " + cause +
                       ". It is busy, or its virtual CPUs move between cores");
  }
  if (2 * figures.scattered > std::ssize(figures.observations)) {
    options.is_unstable = true;
    warnings.push_back(
        fmt::format("the host is unstable: the repeats of {} of {} contended benchmarks disagree",
                    figures.scattered, figures.observations.size()));
  }
  if (figures.disturbed > 0 && !findings.suite.empty()) {
    warnings.push_back(
        fmt::format("{} of {} contended benchmarks are missing or did not have their CPUs to themselves, and "
                    "are left out",
                    figures.disturbed, figures.disturbed + figures.observations.size()));
  }
  const ContentionFit fit = fit_contention(calibration.file, figures.observations, options);
  warnings.insert(warnings.end(), fit.warnings.begin(), fit.warnings.end());
  return {std::move(calibration), fit.summary};
}

}  // namespace spinlab::probe
