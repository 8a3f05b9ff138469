#include <fmt/format.h>

#include "commands/sensitivity/sensitivity_formats.h"
#include "commands/validate/accuracy.h"
#include "engine/transformed.h"
#include "experiment/input/yaml.h"
#include "output/point_json.h"

namespace spinlab {
namespace {

Json text_or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

Json json_of_key(const KeyEffect& key) {
  return {{"key", key.key},
          {"low", json_of_figure(key.answer.low)},
          {"high", json_of_figure(key.answer.high)},
          {"low_at", text_or_null(key.low_at)},
          {"high_at", text_or_null(key.high_at)},
          {"range", key.range},
          {"default_range", key.has_default_range},
          {"reverses", key.reverses}};
}

Json json_of_winners(const Winners& winners) {
  Json json = Json::array();
  if (winners.point) json.push_back("point");
  if (winners.tie) json.push_back("tie");
  if (winners.baseline) json.push_back("baseline");
  return json;
}

Json json_of_sensitivity(const PointSensitivity& point) {
  Json json{{"params", json_of_params(point.nominal.params)}, {"status", name_of(point.nominal.status)}};
  if (point.nominal.status != RunStatus::ok) json["reason"] = point.nominal.reason;
  json["ops_per_s"] = json_of_spread(point.ops_per_s);
  json["speedup"] = point.speedup ? json_of_spread(*point.speedup) : Json();
  json["verdict"] = text_or_null(point.verdict());
  json["winners"] = json_of_winners(point.winners);
  json["answer"] = point.answer_is_speedup ? "speedup" : "ops_per_s";
  json["keys"] = transformed(point.keys, json_of_key);
  json["variations"] = point.variations;
  json["failed"] = point.failed;
  json["left_out"] = point.left_out;
  json["unsound"] = point.unsound;
  json["doubt"] = text_or_null(point.doubt);
  json["notes"] = json_of_notes(point.nominal);
  return json;
}

}  // namespace

Json sensitivity_json(const SensitivityReport& report) {
  Json json = json_heading(report.plan.experiment(), report.model);
  json["points"] = transformed(report.points, json_of_sensitivity);
  for (const char* key : {"lock_left_out", "host_left_out"})
    json["model_error"][key] = recorded_accuracy().at(key);
  json["notes"] = report.notes();
  return json;
}

Table sensitivity_data(const SensitivityReport& report) {
  Table table = Table()
                    .add(report.plan.experiment().columns())
                    .add({"status", "ops_per_s", "ops_per_s_low", "ops_per_s_high", "speedup", "speedup_low",
                          "speedup_high", "verdict", "first_key", "model"});
  for (const PointSensitivity& point : report.points) {
    Table::Row& row = table.rows.emplace_back(param_cells(point.nominal.params));
    row.emplace_back(name_of(point.nominal.status));
    for (const FigureSpread& spread : {point.ops_per_s, point.speedup.value_or(FigureSpread())})
      row.insert(row.end(), {figure_cell(spread.nominal), figure_cell(spread.low), figure_cell(spread.high)});
    row.insert(row.end(), {point.verdict(), point.keys.empty() ? "" : point.keys[0].key, report.model});
  }
  return table;
}

Printout sensitivity_plan(const SensitivityPlan& plan) {
  Printout printout{.data = Table().add({"key", "range", "default_range"})};
  Table shown = Table().add({"key", "value", "range", ""});
  for (const UncertainKey& key : plan.all_keys()) {
    printout.data.rows.push_back({key.name, key.range.text(), boolean_cell(key.has_default_range)});
    shown.rows.push_back(
        {key.name,
         key.figures.size() == 1 ? key.figures[0].text : fmt::format("{} times", key.figures.size()),
         key.range.text(), key.has_default_range ? "the default" : ""});
  }
  const Json json{
      {"format", file_format}, {"runs", plan.runs().size()}, {"keys", json_of_rows(printout.data)}};
  printout.json = [text = json_in_lines(json)](const Sink& out) { out(text); };
  return printout.table(shown);
}

}  // namespace spinlab
