#include <fmt/format.h>

#include "commands/search/search_formats.h"
#include "output/formats.h"
#include "output/whole_table.h"

namespace spinlab {
namespace {

using Aim = SearchRequest::Aim;
using Align = TextTable::Align;

std::string metric_text(const std::string& metric, double value) {
  return metric.ends_with("_ns") ? short_time(value) : short_number(value);
}

}  // namespace

std::string SearchReport::own_bests_table() const {
  const std::string& metric = trials_.request().goals[0].metric;
  TextTable table = table_of_params(*experiment_);
  for (const VariedKey& varied : trials_.request().keys) table.add_column(varied.key, Align::right);
  table.add_column(metric, Align::right);
  table.add_column("loss", Align::right);
  std::vector<TextTable::Row> rows;
  for (const OwnBest& best : result_.own_bests) {
    TextTable::Row& row = rows.emplace_back(param_cells(result_.found->points.at(best.point).params));
    for (const PointParam& param : params_of(best.setting)) row.push_back(param.text);
    row.insert(row.end(), {metric_text(metric, best.figure), percentage(best.loss)});
  }
  return "\nEach point's own best, and what it loses by sharing the setting found:\n" +
         whole_table(table, rows);
}

std::string SearchReport::matches_tables() const {
  std::vector<const Trial*> matches{&*result_.found};
  for (const Trial& other : result_.other_matches) matches.push_back(&other);
  TextTable settings;
  for (const VariedKey& varied : trials_.request().keys) settings.add_column(varied.key, Align::right);
  std::vector<TextTable::Row> rows;
  rows.reserve(matches.size());
  for (const Trial* match : matches) rows.push_back(param_cells(params_of(match->setting)));
  std::string text = "\nSettings that match:\n" + whole_table(settings, rows);
  if (experiment_->size() == 1) return text;

  TextTable predictions = table_of_params(*experiment_);
  predictions.add_column("ops/s", Align::right);
  predictions.add_column("speedup", Align::right);
  rows.clear();
  for (const auto& [index, point] : result_.found->points) {
    TextTable::Row& row = rows.emplace_back(param_cells(point.params));
    row.push_back(range_text(predicted(index, &Metrics::ops_per_s), ""));
    row.push_back(trials_.is_baseline(index) ? "" : range_text(predicted(index, &Metrics::speedup), "x"));
  }
  return text + "\nWhat they predict, from the least to the most:\n" + whole_table(predictions, rows);
}

std::string SearchReport::conclusion() const {
  const SearchRequest& request = trials_.request();
  if (!result_.found) return "Found nothing that qualifies.";
  const std::string found = "Found " + label_of(trials_, result_.found->setting);
  const MetricTest& goal = request.goals[0];
  if (request.aim == Aim::match)
    return fmt::format("{}, which matches within {:g}%.", found, 100 * request.tolerance);
  if (request.aim == Aim::until) {
    return fmt::format(
        "{}, at which {} holds.{}", found, goal.text,
        result_.last_false ? " It did not at " + label_of(trials_, *result_.last_false) + "." : "");
  }
  if (result_.own_bests.empty())
    return fmt::format("{}, with the {} {}.", found, request.aim == Aim::maximize ? "most" : "least",
                       goal.metric);
  FigureSpread losses;
  for (const OwnBest& best : result_.own_bests) losses.include(best.loss);
  return fmt::format("{}, whose {} is at worst {} from a point's own best.", found, goal.metric,
                     percentage(losses.high));
}

void SearchReport::write_table(const Sink& out) const {
  if (result_.found) {
    spinlab::write_table(results(), out);
    if (!result_.own_bests.empty()) out(own_bests_table());
    if (!result_.other_matches.empty()) out(matches_tables());
    out("\n");
  }
  out(wrapped(conclusion()));
  for (const std::string& note : result_.notes) out(wrapped(note));
  out(wrapped(fmt::format("Settings tried: {}. Runs of a point: {}.{}", trials_.settings_used(),
                          trials_.runs_used(), result_.found ? " The first table is on a fresh seed." : "")));
}

}  // namespace spinlab
