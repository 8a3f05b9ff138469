#include "validation/grading.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "calibration/latency_matrix.h"

namespace spinlab {
namespace {

Band band_for(const Goal& target, const Band& measured) {
  if (target.between) return *target.between;
  if (target.factor) return {measured.least / *target.factor, measured.most * *target.factor};
  return {measured.least * (1 - *target.within), measured.most * (1 + *target.within)};
}

void add_predicted_errors(std::vector<double>& errors, const Study& study, std::size_t target) {
  for (const Row& row : study.rows) {
    if (row.target != target || row.fitted) continue;
    const double error = std::abs(row.simulated.value / row.measurement() - 1);
    errors.push_back(std::isnan(error) ? std::numeric_limits<double>::infinity() : error);
  }
}

std::optional<Verdict> judge_median(const Study& study, std::size_t index) {
  std::vector<double> errors;
  add_predicted_errors(errors, study, index);
  if (errors.empty()) return std::nullopt;
  const Goal& target = study.targets[index];
  const double middle = median(errors);
  return Verdict{study.name, target.name, fmt::format("{:.1f}% over {} rows", 100 * middle, errors.size()),
                 middle <= *target.within};
}

std::optional<Verdict> judge_each(const Study& study, std::size_t index) {
  int rows = 0;
  int met = 0;
  int fitted = 0;
  for (const Row& row : study.rows) {
    if (row.target != index) continue;
    ++rows;
    if (*within_target(study, row)) ++met;
    if (row.fitted) ++fitted;
  }
  if (rows == 0) return std::nullopt;
  const std::string roles = fitted > 0 ? fmt::format(", {} fitted", fitted) : "";
  return Verdict{study.name, study.targets[index].name, fmt::format("{} of {}{}", met, rows, roles),
                 met == rows};
}

// A pair of fitted rows predicts nothing, so it does not count.
std::optional<Verdict> judge_ordering(const Study& study) {
  if (!study.ordering) return std::nullopt;
  int pairs = 0;
  int in_order = 0;
  for (const Row& low : study.rows) {
    for (const Row& high : study.rows) {
      const bool differ = high.measurement() > low.measurement() * (1 + study.ordering->apart);
      if (!differ || low.rivals != high.rivals || (low.fitted && high.fitted)) continue;
      ++pairs;
      if (high.simulated.value > low.simulated.value) ++in_order;
    }
  }
  if (pairs == 0) return std::nullopt;
  const double share = static_cast<double>(in_order) / pairs;
  return Verdict{study.name, study.ordering->name, fmt::format("{:.1f}% of {} pairs", 100 * share, pairs),
                 share >= study.ordering->at_least};
}

}  // namespace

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
  std::string text = fmt::format("Targets met: {} of {}.", met, verdicts.size());
  std::vector<double> errors;
  for (const Study& study : studies) {
    for (std::size_t index = 0; index < study.targets.size(); ++index) {
      if (study.targets[index].on_median) add_predicted_errors(errors, study, index);
    }
  }
  if (errors.empty()) return text;
  return fmt::format("{} The median error of the {} predicted curve points is {:.1f}%.", text, errors.size(),
                     100 * median(errors));
}

}  // namespace spinlab
