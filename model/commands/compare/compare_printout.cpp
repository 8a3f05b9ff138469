#include <fmt/format.h>

#include "commands/compare/compare.h"
#include "experiment/input/yaml.h"
#include "output/figures.h"
#include "output/point_json.h"

namespace spinlab {
namespace {

// Code is too long for a cell, so each side shows the first line that differs.
std::string brief_setting(const std::optional<std::string>& value, const std::optional<std::string>& other) {
  if (!value) return "-";
  if (value->find('\n') == std::string::npos) return *value;
  const std::string theirs = other.value_or("");
  const std::size_t at = std::ranges::mismatch(*value, theirs).in1 - value->begin();
  const std::size_t start = at == 0 ? 0 : value->rfind('\n', at - 1) + 1;
  return fmt::format("line {}: {}", 1 + std::count(value->begin(), value->begin() + start, '\n'),
                     trimmed(value->substr(start, value->find('\n', start) - start)));
}

Table table_of_changes(const std::vector<ChangedSetting>& changes) {
  Table table = Table().add({"changed", "before", "after"});
  for (const auto& [key, before, after] : changes)
    table.rows.push_back({key, brief_setting(before, after), brief_setting(after, before)});
  return table;
}

Table::Cell cell_with_text(double value, const std::string& text) {
  return {text, *figure_cell(value).literal};
}

Table table_of_points(const FolderComparison& comparison) {
  const auto cell_of = [&](const SavedFigure& figure) {
    return cell_with_text(figure.value, figure.status != RunStatus::ok
                                            ? name_of(figure.status)
                                            : (figure.is_lower_bound ? ">" : "") +
                                                  metric_text(comparison.metric, figure.value));
  };
  Table table;
  for (const auto& [before, after, ratio, interval] : comparison.points) {
    Table::Row& row = table.rows.emplace_back(param_cells(after.params));
    row.insert(row.end(), {cell_of(before), cell_of(after), cell_with_text(ratio, short_figure(ratio, "x")),
                           cell_with_text(interval, percentage(interval / ratio))});
  }
  if (!comparison.points.empty()) {
    for (const PointParam& param : comparison.points[0].after.params) table.add({param.key});
  }
  return table.add({"before", "after", "ratio", "ratio_ci95"}, Table::right);
}

Json json_of(const FolderComparison& comparison) {
  const auto json_of_setting = [](const std::optional<std::string>& value) {
    return value ? json_of_scalar(*value) : Json();
  };
  Json json{{"format", file_format}, {"metric", comparison.metric}};
  for (const char* key : {"changed", "points", "only_before", "only_after"}) json[key] = Json::array();
  for (const auto& [key, before, after] : comparison.changed)
    json["changed"].push_back(
        {{"key", key}, {"before", json_of_setting(before)}, {"after", json_of_setting(after)}});
  for (const auto& [before, after, ratio, interval] : comparison.points) {
    json["points"].push_back({{"params", json_of_params(after.params)},
                              {"before", json_of_figure(before.value)},
                              {"after", json_of_figure(after.value)},
                              {"ratio", json_of_figure(ratio)},
                              {"ratio_ci95", json_of_figure(interval)},
                              {"before_status", name_of(before.status)},
                              {"after_status", name_of(after.status)}});
  }
  for (const SavedFigure& figure : comparison.only_before)
    json["only_before"].push_back({{"params", json_of_params(figure.params)}});
  for (const SavedFigure& figure : comparison.only_after)
    json["only_after"].push_back({{"params", json_of_params(figure.params)}});
  return json;
}

}  // namespace

std::vector<std::string> unpaired_points(const FolderComparison& comparison) {
  std::vector<std::string> sentences;
  for (const auto& [side, figures] :
       {std::pair("before", &comparison.only_before), {"after", &comparison.only_after}}) {
    for (const SavedFigure& figure : *figures)
      sentences.push_back(fmt::format("Only {}: {}", side,
                                      figure.params.empty() ? "its one point" : label_of(figure.params)));
  }
  return sentences;
}

Printout compare_printout(const FolderComparison& comparison, const std::string& before,
                          const std::string& after) {
  Printout printout{.data = table_of_points(comparison),
                    .json = [&comparison](const Sink& out) { out(json_in_lines(json_of(comparison))); }};
  Table shown = printout.data;
  shown.columns.back().heading = metric_info(&Metrics::speedup_ci95).label;
  return printout.heading(fmt::format("{}, from {} to {}", comparison.metric, before, after))
      .paragraph(comparison.changed.empty() ? "No setting changed." : "")
      .table(table_of_changes(comparison.changed))
      .table(shown)
      .notes(unpaired_points(comparison));
}

}  // namespace spinlab
