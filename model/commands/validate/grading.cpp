#include "commands/validate/grading.h"

#include <fmt/format.h>

#include <cmath>

#include "numerics/loss.h"
#include "numerics/quantiles.h"
#include "output/figures.h"

namespace spinlab {
namespace {

Band band_for(const Goal& target, const Band& measured) {
  if (target.between) return *target.between;
  if (target.factor) return {measured.least / *target.factor, measured.most * *target.factor};
  return {measured.least * (1 - *target.within), measured.most * (1 + *target.within)};
}

std::optional<Verdict> judge_target(const Study& study, std::size_t index) {
  const Goal& target = study.targets[index];
  std::vector<double> misses;  // errors or factors, as the target's median needs
  int met = 0;
  int fitted = 0;
  for (const Row& row : study.rows) {
    if (row.target != index) continue;
    misses.push_back(target.on_median ? error_of(row) : times_off(row.ratio()));
    if (*within_target(study, row)) ++met;
    if (row.fitted) ++fitted;
  }
  const std::size_t count = misses.size();
  if (count == 0) return std::nullopt;
  const double middle = median(misses);
  const std::string roles = fitted > 0 ? fmt::format(", {} fitted", fitted) : "";
  if (target.on_median) {
    return Verdict{study.name, target.name,
                   fmt::format("{:.1f}% over {}{}", 100 * middle, counted(count, "row"), roles),
                   middle <= *target.within};
  }
  Verdict verdict{study.name, target.name, fmt::format("{} of {}{}", met, count, roles),
                  met / static_cast<double>(count) >= target.at_least};
  if (target.median_factor) {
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
  return std::isnan(row.ratio()) ? HUGE_VAL : std::abs(row.ratio() - 1);
}

double loss_of(const std::vector<Row>& rows) {
  double total = 0;
  for (const Row& row : rows) total += loss_of_ratio(row.ratio());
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
      if (const auto verdict = judge_target(study, index)) verdicts.push_back(*verdict);
    }
    if (const auto verdict = judge_ordering(study)) verdicts.push_back(*verdict);
  }
  return verdicts;
}

}  // namespace spinlab
