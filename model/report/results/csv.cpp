#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiment/input/text_file.h"
#include "report/results/formats.h"

namespace spinlab {
namespace {

using Row = std::vector<std::string>;

void write_row(const Row& cells, const Sink& out) {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) line += (i == 0 ? "" : ",") + cells[i];
  out(line + "\n");
}

Row param_names(const Experiment& experiment) {
  Row row;
  for (const std::string& key : experiment.columns()) row.push_back(csv_text(key));
  return row;
}

Row param_cells(const std::vector<PointParam>& params) {
  Row row;
  for (const PointParam& param : params)
    row.push_back(param.literal.empty() ? csv_text(param.text) : param.literal);
  return row;
}

// A lone lock's metrics are already the point's own.
std::vector<std::string> locks_with_columns(const Results& results) {
  std::vector<std::string> names;
  results.for_each([&](const Summary& point) {
    for (const LockSummary& lock : point.locks) {
      if (point.locks.size() > 1 && std::count(names.begin(), names.end(), lock.name) == 0)
        names.push_back(lock.name);
    }
  });
  return names;
}

Metrics metrics_of_lock(const Summary& point, const std::string& name) {
  const auto lock = std::find_if(point.locks.begin(), point.locks.end(),
                                 [&](const LockSummary& other) { return other.name == name; });
  return lock == point.locks.end() ? Metrics() : lock->metrics;
}

}  // namespace

std::string csv_number(double value) {
  return std::isfinite(value) ? fmt::format("{}", value) : "";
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
  const std::vector<MetricInfo> metrics = point_metrics(results.experiment);
  const std::vector<std::string> locks = locks_with_columns(results);
  std::vector<MetricInfo> lock_metrics(metric_table().begin(), metric_table().end());
  std::erase_if(lock_metrics, [](const MetricInfo& metric) { return !metric.of_lock; });

  Row heading = param_names(results.experiment);
  heading.insert(heading.end(), {"status", "reason", "regime"});
  for (const MetricInfo& metric : metrics) heading.emplace_back(metric.name);
  for (const std::string& lock : locks) {
    for (const MetricInfo& metric : lock_metrics)
      heading.push_back(csv_text("locks." + lock + "." + metric.name));
  }
  write_row(heading, out);

  results.for_each([&](const Summary& point) {
    Row row = param_cells(point.params);
    row.insert(row.end(), {name_of(point.status), csv_text(point.reason),
                           point.status == RunStatus::ok ? name_of(point.regime) : ""});
    for (const MetricInfo& metric : metrics) row.push_back(csv_number(point.metrics.*metric.member));
    for (const std::string& lock : locks) {
      const Metrics own = metrics_of_lock(point, lock);
      for (const MetricInfo& metric : lock_metrics) row.push_back(csv_number(own.*metric.member));
    }
    write_row(row, out);
  });
}

void write_plan_csv(const Experiment& experiment, const Shard& shard, const Sink& out) {
  write_row(param_names(experiment), out);
  for (const std::size_t index : points_of(shard, experiment.size()))
    write_row(param_cells(experiment.point(index).params), out);
}

}  // namespace spinlab
