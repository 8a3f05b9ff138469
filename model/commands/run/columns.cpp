#include "commands/run/columns.h"

#include <algorithm>
#include <cmath>

#include "engine/transformed.h"
#include "experiment/metric_names.h"
#include "experiment/metric_test.h"
#include "output/figures.h"

namespace spinlab {
namespace {

MetricColumn column_for(double Metrics::* metric, int drop_order = 0) {
  const MetricInfo& info = metric_info(metric);
  return {info.name, {info.label, Table::right, drop_order}};
}

// The band of a metric, in one column.
MetricColumn band_column(double Metrics::* metric) {
  return {metric_info(metric).name, {"real, 4 in 5", Table::right}, true};
}

Table::Cell band_cell(const Summary& point, const std::string& metric) {
  const double low = metric_named(point, metric + "_low");
  const double high = metric_named(point, metric + "_high");
  return low < high ? short_number(low) + ".." + metric_text(metric, high) : "";
}

}  // namespace

Table::Cell MetricColumn::cell(const Summary& point) const {
  if (is_band) return band_cell(point, name);
  constexpr std::string_view interval = "_ci95";
  const double value = metric_named(point, name);
  if (std::isnan(value)) return "";
  // Unless it was asked for by name, an interval is shown as a share of the figure beside it.
  if (name.ends_with(interval) && !column.is_kept) {
    const double figure = metric_named(point, name.substr(0, name.size() - interval.size()));
    const bool is_baseline = needs_baseline(name) && figure == 1 && value == 0;
    return figure > 0 && !is_baseline ? percentage(value / figure) : "";
  }
  return (point.is_lower_bound(name) ? ">" : "") + metric_text(name, value);
}

std::vector<MetricColumn> usual_columns(const Results& results) {
  bool has_waits = false;
  bool has_preemptions = false;
  std::vector<MetricColumn> own;
  const auto add_own = [&](const OwnMetric& metric, const char* suffix, int drop_order) {
    if (std::ranges::count(own, metric.full_name(), &MetricColumn::name) == 0)
      own.push_back({metric.full_name(), {metric.name + suffix, Table::right, drop_order}});
  };
  results.for_each([&](const Summary& point) {
    has_waits |= !std::isnan(point.metrics.wait_max_ns);
    has_preemptions |= point.metrics.holder_preemptions_per_op > 0;
    for (const OwnMetric& metric : point.own_metrics) {
      if (metric.metric == "ops_per_s") add_own(metric, " ops/s", 6);
      if (metric.metric == "per_op") add_own(metric, "/op", 5);
      if (metric.metric == "mean_ns") add_own(metric, " mean", 5);
    }
  });
  std::vector<MetricColumn> columns{
      column_for(&Metrics::ops_per_s),          column_for(&Metrics::ops_per_s_ci95),
      band_column(&Metrics::ops_per_s),         column_for(&Metrics::speedup),
      column_for(&Metrics::speedup_ci95),       band_column(&Metrics::speedup),
      column_for(&Metrics::requests_per_op, 5), column_for(&Metrics::hold_mean_ns, 4),
      column_for(&Metrics::wait_p99_ns, 3)};
  columns.front().column.is_kept = true;
  if (has_waits) columns.push_back(column_for(&Metrics::spin_share, 2));
  columns.push_back(column_for(&Metrics::fairness, 1));
  if (has_preemptions) columns.push_back(column_for(&Metrics::holder_preemptions_per_op, 7));
  columns.insert(columns.end(), own.begin(), own.end());
  return columns;
}

std::vector<MetricColumn> chosen_columns(const std::vector<std::string>& metrics) {
  return transformed(
      metrics, [](const std::string& name) { return MetricColumn{name, {name, Table::right, 0, true}}; });
}

std::vector<std::string> read_columns(const std::string& flag, const Experiment& experiment) {
  const Place place = Place::of_flag("--columns " + flag);
  // The axes and the notes are always shown, so naming them is allowed and changes nothing.
  std::vector<std::string> always = experiment.columns();
  always.insert(always.end(), {"status", "reason", "regime", "note", "notes", "model"});
  std::vector<std::string> chosen;
  const Node words = split_at_commas(Node(flag, place));
  for (const Node& word : words.items()) {
    const auto labelled = std::ranges::find(metric_table(), word.text(), &MetricInfo::label);
    const std::string name = labelled != metric_table().end() ? labelled->name : word.text();
    if (std::ranges::count(always, name) + std::ranges::count(chosen, name) > 0) continue;
    check_metric_name(name, experiment, place);
    chosen.push_back(name);
  }
  if (chosen.empty()) throw InputError(place, "name at least one metric, such as ops_per_s");
  return chosen;
}

}  // namespace spinlab
