#include "commands/measure/formats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "output/formats.h"
#include "output/page/page.h"
#include "output/point_json.h"
#include "output/text_table.h"

namespace spinlab::measure {
namespace {

using Points = std::vector<ComparedPoint>;

std::string two_places(double value) {
  return std::isnan(value) ? "" : fmt::format("{:.2f}", value);
}

TextTable::Row row_of(const ComparedPoint& point) {
  const Metrics& real = point.measured.metrics;
  const Metrics& model = point.simulated.metrics;
  TextTable::Row row;
  for (const PointParam& param : point.measured.params) row.push_back(param.text);
  const bool is_ok = point.measured.status == RunStatus::ok;
  row.insert(row.end(), {short_number(real.ops_per_s), percentage(real.ops_per_s_ci95 / real.ops_per_s),
                         short_number(model.ops_per_s),
                         std::isnan(point.error) ? "" : fmt::format("{:+.0f}%", 100 * point.error),
                         two_places(real.speedup), two_places(model.speedup), two_places(real.fairness),
                         two_places(model.fairness),
                         !is_ok                   ? name_of(point.measured.status)
                         : point.warnings.empty() ? ""
                                                  : "see warning"});
  return row;
}

std::string table(const Experiment& experiment, const Points& points) {
  TextTable table;
  for (const std::string& key : experiment.columns()) table.add_column(key, TextTable::Align::left);
  for (const char* heading :
       {"measured ops/s", "±95%", "simulated", "error", "speedup", "simulated", "fairness", "simulated"})
    table.add_column(heading, TextTable::Align::right);
  table.add_column("status", TextTable::Align::left);
  for (const ComparedPoint& point : points) table.measure(row_of(point));
  constexpr std::size_t own_columns = 9;
  for (std::size_t column = 1; column < own_columns; ++column) {
    if (table.is_empty(experiment.columns().size() + column))
      table.hide(experiment.columns().size() + column);
  }
  std::string text = table.heading();
  for (const ComparedPoint& point : points) text += table.format(row_of(point));
  return text;
}

std::string csv(const Experiment& experiment, const Points& points) {
  std::string text;
  for (const std::string& key : experiment.columns()) text += csv_text(key) + ",";
  text +=
      "status,ops_per_s,ops_per_s_ci95,speedup,fairness,cpu_share,simulated_ops_per_s,simulated_speedup,"
      "simulated_fairness,error,reason,warnings\n";
  for (const ComparedPoint& point : points) {
    const Metrics& real = point.measured.metrics;
    const Metrics& model = point.simulated.metrics;
    for (const PointParam& param : point.measured.params)
      text += (param.literal.empty() ? csv_text(param.text) : param.literal) + ",";
    text += name_of(point.measured.status);
    for (const double figure : {real.ops_per_s, real.ops_per_s_ci95, real.speedup, real.fairness,
                                point.cpu_share, model.ops_per_s, model.speedup, model.fairness, point.error})
      text += "," + csv_number(figure);
    text += fmt::format(",{},{}\n", csv_text(point.measured.reason),
                        csv_text(fmt::format("{}", fmt::join(point.warnings, "; "))));
  }
  return text;
}

std::string json(const Experiment& experiment, const Points& points) {
  std::string plan;
  write_plan_json(experiment, Shard(), [&](std::string_view piece) { plan += piece; });
  Json document = Json::parse(plan);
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

std::string formatted(const Experiment& experiment, const Points& points, const std::string& format) {
  return (format == "json" ? json : format == "csv" ? csv : table)(experiment, points);
}

}  // namespace spinlab::measure
