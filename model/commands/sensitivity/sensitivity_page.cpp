#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "commands/sensitivity/sensitivity_formats.h"
#include "experiment/metric_test.h"
#include "output/figures.h"
#include "output/page/blocks.h"
#include "output/page/page.h"
#include "output/page/setting.h"

namespace spinlab {
namespace {

std::string from_low_to_high(const FigureSpread& spread, const char* unit) {
  return fmt::format("from {} to {}", short_figure(spread.low, unit), short_figure(spread.high, unit));
}

std::string about_failures(const SensitivityReport& report) {
  const auto has_failed = [](const PointSensitivity& point) { return point.nominal.status != RunStatus::ok; };
  const auto first = std::ranges::find_if(report.points, has_failed);
  if (first == report.points.end()) return "";
  const auto others = std::ranges::count_if(report.points, has_failed) - 1;
  const std::string label = label_of(first->nominal.params);
  return fmt::format("There is no result{}{} ({}: {}).", label.empty() ? "" : " at " + label,
                     others > 0 ? fmt::format(", nor at {} more", others) : "",
                     name_of(first->nominal.status), first->nominal.reason);
}

// Of the point whose rate is the least certain.
std::string about_rates(const SensitivityReport& report) {
  const PointSensitivity* widest = nullptr;
  for (const PointSensitivity& point : report.points) {
    if (!(point.ops_per_s.nominal > 0)) continue;
    if (widest == nullptr ||
        point.ops_per_s.high * widest->ops_per_s.low > widest->ops_per_s.high * point.ops_per_s.low)
      widest = &point;
  }
  if (widest == nullptr) return "No point has a rate.";
  if (widest->ops_per_s.high == widest->ops_per_s.low) return "No key that is in doubt moves any rate.";
  return fmt::format("As the estimates move, {}the rate of {} operations/s runs {}.{}",
                     at_point(widest->nominal), short_number(widest->ops_per_s.nominal),
                     from_low_to_high(widest->ops_per_s, ""),
                     widest->keys.empty() ? "" : " `" + widest->keys[0].key + "` moves it most.");
}

std::string about_comparisons(const SensitivityReport& report) {
  const std::string holds = "holds: ";
  std::map<std::string, int> counts;  // by verdict
  const PointSensitivity* fragile = nullptr;
  int total = 0;
  for (const PointSensitivity& point : report.points) {
    if (!point.answer_is_speedup) continue;
    ++counts[report.verdict_on(point.nominal.index)];
    ++total;
    if (fragile == nullptr && point.verdict() == "fragile") fragile = &point;
  }
  const auto in = [&](int count) {
    return total == 1 ? "" : fmt::format(" in {} of the {} comparisons", count, total);
  };
  std::vector<std::string> sentences;
  std::vector<std::string> held;
  for (const auto& [verdict, count] : counts) {
    if (verdict.starts_with(holds)) {
      const std::string outcome = verdict.substr(holds.size());
      held.push_back((outcome == "a tie" ? "it is a tie" : outcome) + in(count));
    } else if (verdict == "fragile") {
      sentences.push_back(fmt::format("The answer depends on estimates{}: {}the speedup runs {}.", in(count),
                                      at_point(fragile->nominal), from_low_to_high(*fragile->speedup, "x")));
    } else {
      sentences.push_back(fmt::format("The figures are too rough for a verdict{}.", in(count)));
    }
  }
  if (!held.empty())
    sentences.push_back(fmt::format("However the estimates move, {}.", fmt::join(held, ", and ")));
  return fmt::format("{}", fmt::join(sentences, " "));
}

}  // namespace

std::string SensitivityReport::headline() const {
  std::vector<std::string> sentences{about_failures(*this), about_comparisons(*this)};
  if (sentences[1].empty()) {
    if (plan.experiment().has_baseline())
      sentences.emplace_back("Nothing is left to compare with the baseline.");
    sentences.push_back(about_rates(*this));
  }
  if (std::ranges::any_of(points, &PointSensitivity::has_broken))
    sentences.insert(sentences.begin(),
                     "The lock broke when the estimates moved, so trust none of its figures.");
  std::erase(sentences, "");
  return fmt::format("{}", fmt::join(sentences, " "));
}

void write_sensitivity_page(const SensitivityReport& report, const Sink& out) {
  Json data = sensitivity_json(report);
  data["headline"] = report.headline();
  data["setting"] = setting_for_page(report.plan.experiment());
  data["table"] = blocks_for_page(Printout().table(sensitivity_table(report)).blocks);
  for (const PointSensitivity& point : report.points)
    data["points"][point.nominal.index]["label"] = label_of(point.nominal.params);
  const std::string title = report.plan.experiment().title();
  out(render_page({.title = "How far to trust" + (title.empty() ? " these results" : ": " + title),
                   .styles = {"output/page/pages.css"},
                   .scripts = {"commands/sensitivity/sensitivity.js"},
                   .data = json_text(data),
                   .version = version_line(report.model)}));
}

}  // namespace spinlab
