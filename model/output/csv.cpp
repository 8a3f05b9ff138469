#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiment/input/text_file.h"
#include "experiment/metric_names.h"
#include "output/formats.h"

namespace spinlab {
namespace {

using CsvRow = std::vector<std::string>;

void write_row(const CsvRow& cells, const Sink& out) {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) line += (i == 0 ? "" : ",") + cells[i];
  out(line + "\n");
}

CsvRow param_names(const Experiment& experiment) {
  CsvRow row;
  for (const std::string& key : experiment.columns()) row.push_back(csv_text(key));
  return row;
}

CsvRow param_row(const std::vector<PointParam>& params) {
  CsvRow row;
  for (const PointParam& param : params) row.push_back(csv_param(param));
  return row;
}

std::vector<std::string> all_metric_names(const Results& results) {
  std::vector<std::string> names;
  for (const MetricInfo& metric : point_metrics(results.experiment)) names.emplace_back(metric.name);
  const auto add = [&](const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  };
  results.for_each([&](const Summary& point) {
    for (const LockSummary& lock : point.locks) {
      for (const MetricInfo& metric : metric_table()) {
        // A lone lock's metrics are already the point's own.
        if (metric.of_lock && point.locks.size() > 1) add(name_of_lock_metric(lock.name, metric.name));
      }
    }
    for (const OwnMetric& metric : point.own_metrics) add(metric.full_name());
  });
  return names;
}

std::string kinds_of_notes(const Summary& point) {
  std::string kinds;
  for (const PointNote& note : point.notes) kinds += (kinds.empty() ? "" : " ") + note.kind;
  return kinds;
}

}  // namespace

std::string csv_number(double value) {
  return std::isfinite(value) ? fmt::format("{}", value) : "";
}

std::string csv_param(const PointParam& param) {
  return param.literal.empty() ? csv_text(param.text) : param.literal;
}

std::string csv_text(std::string_view text) {
  std::string cell = printable(text, true);
  const std::size_t first = cell.find_first_not_of(" \n");
  if (first != std::string::npos && cell.find_first_of("=+-@") == first) cell.insert(0, "'");
  if (cell.find_first_of(",;\"\n") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + "\"";
}

std::vector<MetricInfo> point_metrics(const Experiment& experiment) {
  std::vector<MetricInfo> metrics(metric_table().begin(), metric_table().end());
  std::erase_if(metrics, [&](const MetricInfo& metric) {
    return !metric.of_point ||
           (!experiment.has_baseline() && std::string_view(metric.name).starts_with("speedup"));
  });
  return metrics;
}

void write_csv(const Results& results, const Sink& out) {
  write_chosen_csv(results, all_metric_names(results), out);
}

void write_chosen_csv(const Results& results, const std::vector<std::string>& metrics, const Sink& out) {
  CsvRow heading = param_names(results.experiment);
  heading.insert(heading.end(), {"status", "reason", "regime"});
  for (const std::string& metric : metrics) heading.push_back(csv_text(metric));
  heading.emplace_back("notes");
  write_row(heading, out);

  results.for_each([&](const Summary& point) {
    CsvRow row = param_row(point.params);
    row.insert(row.end(), {name_of(point.status), csv_text(point.reason),
                           point.status == RunStatus::ok ? name_of(point.regime) : ""});
    for (const std::string& metric : metrics) row.push_back(csv_number(metric_named(point, metric)));
    row.push_back(kinds_of_notes(point));
    write_row(row, out);
  });
}

void write_plan_csv(const Experiment& experiment, const Shard& shard, const Sink& out) {
  write_row(param_names(experiment), out);
  for (const std::size_t index : points_of(shard, experiment.size()))
    write_row(param_row(experiment.point(index).params), out);
}

}  // namespace spinlab
