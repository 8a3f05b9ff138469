#include "output/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiment/metric_names.h"
#include "output/text_table.h"
#include "settings/keys.h"

namespace spinlab {
namespace {

constexpr const char* interval_heading = "+-95%";

const std::vector<MetricColumn>& built_in_columns() {
  static const std::vector<MetricColumn> columns{{"ops_per_s", "ops/s"},
                                                 {"ops_per_s_ci95", interval_heading},
                                                 {"speedup", "speedup"},
                                                 {"requests_per_op", "requests/op", 5},
                                                 {"hold_mean_ns", "hold", 4},
                                                 {"wait_p99_ns", "wait p99", 3},
                                                 {"spin_share", "spinning", 2},
                                                 {"fairness", "fairness", 1},
                                                 {"holder_preemptions_per_op", "preempted/op", 7}};
  return columns;
}

std::string formatted(const std::string& name, double value) {
  if (name.ends_with("_ns")) return short_time(value);
  if (name.ends_with("spin_share")) return percentage(value);
  if (name.ends_with("fairness")) return fmt::format("{:.2f}", value);
  return (value < 0 ? "-" : "") + short_number(std::abs(value)) + (name.starts_with("speedup") ? "x" : "");
}

void add_missing(std::vector<std::string>& names, const std::vector<std::string>& more) {
  for (const std::string& name : more) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
}

}  // namespace

std::string MetricColumn::cell(const Summary& point) const {
  const double value = metric_named(point, name);
  if (std::isnan(value)) return "";
  if (heading == interval_heading)
    return point.metrics.ops > 0 ? percentage(value / point.metrics.ops_per_s) : "";
  // Unless they were asked for, these appear only where they say something.
  if (!is_chosen && name == "spin_share" && std::isnan(point.metrics.wait_max_ns)) return "";
  if (!is_chosen && name == "holder_preemptions_per_op" && value == 0) return "";
  return (point.is_lower_bound(name) ? ">" : "") + formatted(name, value);
}

std::vector<MetricColumn> usual_columns(const Results& results) {
  std::vector<MetricColumn> columns = built_in_columns();
  const auto add = [&](const OwnMetric& metric, const std::string& heading, int dropped_at) {
    if (std::ranges::count(columns, metric.full_name(), &MetricColumn::name) == 0)
      columns.push_back({metric.full_name(), heading, dropped_at});
  };
  results.for_each([&](const Summary& point) {
    for (const OwnMetric& metric : point.own_metrics) {
      if (metric.metric == "ops_per_s") add(metric, metric.name + " ops/s", 6);
      if (metric.metric == "per_op") add(metric, metric.name + "/op", 5);
      if (metric.metric == "mean_ns") add(metric, metric.name + " mean", 5);
    }
  });
  return columns;
}

std::vector<std::string> read_columns(const std::string& flag, const Experiment& experiment) {
  const Place place = Place::of_flag("--columns " + flag);
  // The axes and the notes are always shown, so naming them is allowed and changes nothing.
  std::vector<std::string> always = experiment.columns();
  always.insert(always.end(), {"status", "reason", "regime", "note", "notes"});
  std::vector<std::string> known;
  std::size_t points_seen = 0;
  std::vector<std::string> chosen;
  const Node words = split_at_commas(Node(flag, place));
  for (const Node& word : words.items()) {
    const auto built_in = std::ranges::find(built_in_columns(), word.text(), &MetricColumn::heading);
    const std::string& name = built_in != built_in_columns().end() ? built_in->name : word.text();
    if (std::ranges::count(always, name) > 0) continue;
    while (std::ranges::count(known, name) == 0) {
      if (points_seen == experiment.size())
        throw InputError(place, "unknown metric " + in_quotes(name) + choices_for(name, known));
      add_missing(known, metric_names(*experiment.point(points_seen++).shared.program));
    }
    if (name.starts_with("speedup") && !experiment.has_baseline())
      throw InputError(place, in_quotes(name) + " needs a `baseline`");
    add_missing(chosen, {name});
  }
  if (chosen.empty()) throw InputError(place, "name at least one metric, such as ops_per_s");
  return chosen;
}

}  // namespace spinlab
