#include <fmt/format.h>

#include <cmath>
#include <set>
#include <vector>

#include "commands/sensitivity/sensitivity_plan.h"
#include "commands/teach/curve.h"
#include "commands/teach/wording.h"
#include "engine/transformed.h"
#include "experiment/figure_spread.h"
#include "output/figures.h"

namespace spinlab::teach {
namespace {

// For each draw, the metric at these two points. A point that failed has no_value.
std::vector<std::pair<double, double>> run_draws(const Curve& curve, const SensitivityPlan& plan,
                                                 std::size_t one, std::size_t other,
                                                 const RunOptions& options) {
  std::vector<Variation> draws = plan.variations();
  std::erase_if(draws, [](const Variation& variation) { return !variation.key.empty(); });
  std::set<std::string> wanted;
  for (const Variation& draw : draws) wanted.insert({plan.digest(one, draw), plan.digest(other, draw)});
  std::vector<PlannedRun> runs = plan.runs();
  std::erase_if(runs, [&](const PlannedRun& run) { return !wanted.contains(run.digest); });
  SavedRuns saved = SavedRuns::temporary();
  saved.run_missing(runs, options);

  return transformed(draws, [&](const Variation& draw) {
    const auto value_at = [&](std::size_t point) { return curve.value(saved.at(plan.digest(point, draw))); };
    return std::pair(value_at(one), value_at(other));
  });
}

}  // namespace

std::string range_of_claim(const Curve& curve, const RunOptions& options) {
  const int draws = curve.plan.draws;
  const std::string& at = curve.xs[curve.at].text;
  // This experiment has a point for each series.
  const SensitivityPlan plan(
      Experiment::from_node(curve.plan.experiment, {.sets = {curve.x_label + "=" + at}}), {.draws = draws});
  const auto [above, below] = curve.outer_series();
  FigureSpread high = FigureSpread::of(curve.value(above->points[curve.at]));
  FigureSpread low = FigureSpread::of(curve.value(below->points[curve.at]));
  if (plan.all_keys().empty() || std::isnan(high.nominal + low.nominal)) return "";

  FigureSpread ratio = FigureSpread::of(high.nominal / low.nominal);
  bool is_finite = low.nominal > 0;
  int level = 0;
  int behind = 0;
  const Curve::Series* first = curve.series.data();
  for (const auto& [upper, lower] : run_draws(curve, plan, above - first, below - first, options)) {
    high.include(upper);
    low.include(lower);
    ratio.include(upper / lower);
    is_finite = is_finite && lower > 0;
    if (are_level(upper, lower)) {
      ++level;
    } else if (!(upper > lower)) {
      ++behind;
    }
  }

  const std::string opening =
      fmt::format("Some of the model's figures are estimated or fitted. Over {} of them at {} {}, ",
                  counted(draws, "plausible setting"), at, curve.x_label);
  const auto range = [&](const std::string& name, const FigureSpread& spread) {
    return fmt::format("{} runs from {} to {}", name, curve.spell(spread.low), curve.spell(spread.high));
  };
  const std::string& winner = above->name;
  if (above == below) return opening + range(winner, high) + ".";
  const std::string ranges = is_finite ? fmt::format("{} ÷ {} runs from {}× to {}×", winner, below->name,
                                                     in_digits(ratio.low), in_digits(ratio.high))
                                       : range(winner, high) + ", and " + range(below->name, low);
  const int ahead = draws - level - behind;
  std::string verdict;
  if (behind > 0) {
    verdict =
        fmt::format("{} is the higher in {} of them and the lower in {}, so which is higher depends on them",
                    winner, ahead, behind);
  } else if (level == 0) {
    verdict = winner + " is the higher in all of them, so that holds";
  } else {
    verdict = fmt::format(
        "{} is never more than a tenth below. It is clearly higher in {} of them and level in {}: "
        "they decide how large the gap is at this point, and not which way it goes",
        winner, ahead, level);
  }
  return opening + ranges + ". " + verdict + ".";
}

}  // namespace spinlab::teach
