#include "commands/teach/curve_range.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include "commands/sensitivity/sensitivity.h"
#include "commands/teach/wording.h"
#include "output/figures.h"

namespace spinlab::teach {
namespace {

// For each draw, the metric at each point. A point that failed has no_value.
std::vector<std::vector<double>> run_draws(const SensitivityPlan& plan, const CurveMetric& metric,
                                           const RunOptions& options) {
  std::vector<std::vector<std::string>> digests;
  std::set<std::string> wanted;
  for (const Variation& variation : plan.variations()) {
    if (!variation.key.empty()) continue;
    digests.emplace_back();
    for (std::size_t point = 0; point < plan.experiment().size(); ++point)
      wanted.insert(digests.back().emplace_back(plan.digest(point, variation)));
  }
  std::vector<PlannedRun> runs = plan.runs();
  std::erase_if(runs, [&](const PlannedRun& run) { return !wanted.contains(run.digest); });
  SavedRuns saved = SavedRuns::temporary();
  saved.run_missing(runs, options);

  std::vector<std::vector<double>> values;
  for (const std::vector<std::string>& draw : digests) {
    values.emplace_back();
    for (const std::string& digest : draw) values.back().push_back(saved.at(digest).metrics.*metric.value);
  }
  return values;
}

}  // namespace

std::string range_of_claim(const Curve& curve, const Experiment& claimed, int draws,
                           const RunOptions& options) {
  const SensitivityPlan plan(claimed, {.draws = draws});
  if (plan.all_keys().empty()) return "";
  std::vector<double> nominal;
  nominal.reserve(curve.series.size());
  for (const CurveSeries& series : curve.series) nominal.push_back(series.points[curve.at].value);
  if (std::isnan(nominal.front() + nominal.back())) return "";
  const std::size_t above = nominal.back() >= nominal.front() ? nominal.size() - 1 : 0;
  const std::size_t below = nominal.size() - 1 - above;

  FigureSpread high = FigureSpread::of(nominal[above]);
  FigureSpread low = FigureSpread::of(nominal[below]);
  FigureSpread ratio = FigureSpread::of(nominal[above] / nominal[below]);
  bool is_finite = nominal[below] > 0;
  int level = 0;
  int behind = 0;
  for (const std::vector<double>& draw : run_draws(plan, curve.metric, options)) {
    high.include(draw[above]);
    low.include(draw[below]);
    ratio.include(draw[above] / draw[below]);
    is_finite = is_finite && draw[below] > 0;
    if (are_level(draw[above], draw[below])) {
      ++level;
    } else if (!(draw[above] > draw[below])) {
      ++behind;
    }
  }

  const std::string opening =
      fmt::format("Some of the model's figures are estimated or fitted. Over {} of them at {} {}, ",
                  counted(draws, "plausible setting"), curve.xs[curve.at].text, curve.x_label);
  const auto range = [&](std::size_t series, const FigureSpread& spread) {
    return fmt::format("{} runs from {} to {}", curve.series[series].name, curve.spell(spread.low),
                       curve.spell(spread.high));
  };
  if (above == below) return opening + range(above, high) + ".";
  const std::string& winner = curve.series[above].name;
  const std::string ranges =
      is_finite ? fmt::format("{} ÷ {} runs from {}× to {}×", winner, curve.series[below].name,
                              in_digits(ratio.low), in_digits(ratio.high))
                : range(above, high) + ", and " + range(below, low);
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
