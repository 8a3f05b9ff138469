#include "commands/measure/formats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "experiment/metric_test.h"
#include "output/figures.h"
#include "output/page/page.h"
#include "output/point_json.h"

namespace spinlab::measure {
namespace {

using Points = std::vector<ComparedPoint>;

std::string two_places(double value) {
  return std::isnan(value) ? "" : fmt::format("{:.2f}", value);
}

Table table_for_people(const Experiment& experiment, const Points& points) {
  Table table = Table()
                    .add(experiment.columns())
                    .add({"measured ops/s", "+-95%", "simulated", "error", "speedup", "simulated", "fairness",
                          "simulated"},
                         Table::right)
                    .add({"status"});
  for (const ComparedPoint& point : points) {
    const Metrics& real = point.measured.metrics;
    const Metrics& model = point.simulated.metrics;
    const bool is_ok = point.measured.status == RunStatus::ok;
    Table::Row& row = table.rows.emplace_back(param_cells(point.measured.params));
    row.insert(row.end(), {short_number(real.ops_per_s), percentage(real.ops_per_s_ci95 / real.ops_per_s),
                           short_number(model.ops_per_s),
                           std::isnan(point.error) ? "" : fmt::format("{:+.0f}%", 100 * point.error),
                           two_places(real.speedup), two_places(model.speedup), two_places(real.fairness),
                           two_places(model.fairness),
                           !is_ok                   ? name_of(point.measured.status)
                           : point.warnings.empty() ? ""
                                                    : "see warning"});
  }
  return table;
}

Table table_of_switches(const Experiment& experiment, const Points& points) {
  Table table = Table().add(experiment.columns());
  for (const SwitchCount& count : switch_counts) table.add({count.label, "simulated"}, Table::right);
  for (const ComparedPoint& point : points) {
    Table::Row& row = table.rows.emplace_back(param_cells(point.measured.params));
    for (const SwitchCount& count : switch_counts) {
      row.push_back(short_number(point.measured.metrics.*count.per_op));
      row.push_back(short_number(point.simulated.metrics.*count.per_op));
    }
  }
  return table;
}

Table table_for_programs(const Experiment& experiment, const Points& points) {
  Table table = Table()
                    .add(experiment.columns())
                    .add({"status", "ops_per_s", "ops_per_s_ci95", "speedup", "fairness", "cpu_share",
                          "simulated_ops_per_s", "simulated_speedup", "simulated_fairness", "error", "reason",
                          "warnings", "model"});
  for (const SwitchCount& count : switch_counts)
    table.add({fmt::format("{}_per_op", count.name), fmt::format("simulated_{}_per_op", count.name)});
  for (const ComparedPoint& point : points) {
    const Metrics& real = point.measured.metrics;
    const Metrics& model = point.simulated.metrics;
    Table::Row& row = table.rows.emplace_back(param_cells(point.measured.params));
    row.emplace_back(name_of(point.measured.status));
    for (const double figure : {real.ops_per_s, real.ops_per_s_ci95, real.speedup, real.fairness,
                                point.cpu_share, model.ops_per_s, model.speedup, model.fairness, point.error})
      row.push_back(figure_cell(figure));
    row.insert(row.end(), {point.measured.reason, fmt::format("{}", fmt::join(point.warnings, "; ")),
                           std::string(model_version())});
    for (const SwitchCount& count : switch_counts)
      row.insert(row.end(), {figure_cell(real.*count.per_op), figure_cell(model.*count.per_op)});
  }
  return table;
}

std::string json(const Experiment& experiment, const Points& points) {
  Json document = json_heading(experiment);
  document["experiment"] = json_of_experiment(experiment);
  const std::vector<MetricInfo> metrics = point_metrics(experiment);
  document["points"] = Json::array();
  for (const ComparedPoint& point : points) {
    Json entry = json_of_point(point.measured, metrics);
    entry["simulated"] = json_of_point(point.simulated, metrics)["metrics"];
    entry["simulated_status"] = name_of(point.simulated.status);
    entry["error"] = json_of_figure(point.error);
    entry["cpu_share"] = json_of_figure(point.cpu_share);
    entry["repeats"] = point.rates;
    entry["warnings"] = point.warnings;
    document["points"].push_back(std::move(entry));
  }
  return escape_json(json_text(document)) + "\n";
}

}  // namespace

Printout measure_printout(const Experiment& experiment, const Points& points) {
  Printout printout{.data = table_for_programs(experiment, points),
                    .json = [&](const Sink& out) { out(json(experiment, points)); }};
  std::vector<std::string> notes;
  for (const ComparedPoint& point : points) {
    for (const std::string& warning : point.warnings)
      notes.push_back("warning: " + at_point(point.measured) + warning);
  }
  printout.introduce(experiment).table(table_for_people(experiment, points));
  const auto has_counts = [](const ComparedPoint& point) {
    return !std::isnan(point.measured.metrics.preemptions_per_op);
  };
  if (std::ranges::any_of(points, has_counts)) printout.table(table_of_switches(experiment, points));
  return printout.notes(notes);
}

}  // namespace spinlab::measure
