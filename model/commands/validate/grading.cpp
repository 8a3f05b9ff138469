#include "commands/validate/grading.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "commands/validate/accuracy.h"
#include "numerics/quantiles.h"

namespace spinlab {
namespace {

Band band_for(const Goal& target, const Band& measured) {
  if (target.between) return *target.between;
  if (target.factor) return {measured.least / *target.factor, measured.most * *target.factor};
  return {measured.least * (1 - *target.within), measured.most * (1 + *target.within)};
}

std::string roles_of(int fitted) {
  return fitted > 0 ? fmt::format(", {} fitted", fitted) : "";
}

std::optional<Verdict> judge_median(const Study& study, std::size_t index) {
  std::vector<double> errors;
  int fitted = 0;
  for (const Row& row : study.rows) {
    if (row.target != index) continue;
    errors.push_back(error_of(row));
    if (row.fitted) ++fitted;
  }
  if (errors.empty()) return std::nullopt;
  const Goal& target = study.targets[index];
  const double middle = median(errors);
  return Verdict{study.name, target.name,
                 fmt::format("{:.1f}% over {} row{}{}", 100 * middle, errors.size(),
                             errors.size() == 1 ? "" : "s", roles_of(fitted)),
                 middle <= *target.within};
}

// How many times above or below its measurement the row is. Infinite if it has no figure.
double factor_of(const Row& row) {
  const double ratio = row.simulated.value / row.measurement();
  return ratio > 0 ? std::max(ratio, 1 / ratio) : std::numeric_limits<double>::infinity();
}

std::optional<Verdict> judge_each(const Study& study, std::size_t index) {
  std::vector<double> factors;
  int met = 0;
  int fitted = 0;
  for (const Row& row : study.rows) {
    if (row.target != index) continue;
    factors.push_back(factor_of(row));
    if (*within_target(study, row)) ++met;
    if (row.fitted) ++fitted;
  }
  if (factors.empty()) return std::nullopt;
  const Goal& target = study.targets[index];
  Verdict verdict{study.name, target.name, fmt::format("{} of {}{}", met, factors.size(), roles_of(fitted)),
                  met / static_cast<double>(factors.size()) >= target.at_least};
  if (target.median_factor) {
    const double middle = median(factors);
    verdict.result += fmt::format(", median {:.2f}x", middle);
    verdict.met = verdict.met && middle <= *target.median_factor;
  }
  return verdict;
}

std::optional<Verdict> judge_ordering(const Study& study) {
  if (!study.ordering) return std::nullopt;
  const OrderCount count = count_order(study.rows, study.ordering->apart);
  if (count.pairs == 0) return std::nullopt;
  return Verdict{study.name, study.ordering->name,
                 fmt::format("{:.1f}% of {} pairs", 100 * count.share(), count.pairs),
                 count.share() >= study.ordering->at_least};
}

}  // namespace

double error_of(const Row& row) {
  const double error = std::abs(row.simulated.value / row.measurement() - 1);
  return std::isnan(error) ? std::numeric_limits<double>::infinity() : error;
}

double loss_of(const std::vector<Row>& rows) {
  double total = 0;
  for (const Row& row : rows) total += loss_of_ratio(row.simulated.value / row.measurement());
  return total / static_cast<double>(rows.size());
}

OrderCount count_order(const std::vector<Row>& rows, double apart) {
  OrderCount count;
  const auto compare = [&](double measured_ratio, double simulated_ratio) {
    if (!(measured_ratio > 1 + apart)) return;
    ++count.pairs;
    if (simulated_ratio > 1) ++count.in_order;
  };
  for (const Row& row : rows) {
    if (!row.target || row.is_fairness()) continue;
    if (row.reading.over) {
      compare(row.measurement(), row.simulated.value);
      compare(1 / row.measurement(), 1 / row.simulated.value);
      continue;
    }
    for (const Row& rival : rows) {
      if (rival.target && !rival.is_fairness() && rival.rivals == row.rivals)
        compare(row.measurement() / rival.measurement(), row.simulated.value / rival.simulated.value);
    }
  }
  return count;
}

std::optional<bool> within_target(const Study& study, const Row& row) {
  if (!row.target) return std::nullopt;
  const Band band = band_for(study.targets[*row.target], row.measured);
  return row.simulated.value >= band.least && row.simulated.value <= band.most;
}

std::string note_on(const Study& study, const Row& row) {
  if (row.simulated.status != RunStatus::ok)
    return fmt::format("{}: {}", name_of(row.simulated.status), row.simulated.reason);
  return within_target(study, row) == true ? "" : row.note;
}

std::vector<Verdict> verdicts_of(const std::vector<Study>& studies) {
  std::vector<Verdict> verdicts;
  for (const Study& study : studies) {
    for (std::size_t index = 0; index < study.targets.size(); ++index) {
      const auto judge = study.targets[index].on_median ? judge_median : judge_each;
      if (const auto verdict = judge(study, index)) verdicts.push_back(*verdict);
    }
    if (const auto verdict = judge_ordering(study)) verdicts.push_back(*verdict);
  }
  return verdicts;
}

std::string headline_of(const std::vector<Study>& studies) {
  const std::vector<Verdict> verdicts = verdicts_of(studies);
  const auto met =
      std::count_if(verdicts.begin(), verdicts.end(), [](const Verdict& one) { return one.met; });
  return fmt::format("Targets met: {} of {}. {} {}", met, verdicts.size(), accuracy_sentence(),
                     band_sentence());
}

}  // namespace spinlab
