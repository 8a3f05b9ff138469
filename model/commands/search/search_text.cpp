#include <fmt/format.h>

#include "commands/run/run_printout.h"
#include "commands/search/search_formats.h"
#include "output/figures.h"

namespace spinlab {

void SearchReport::add_own_bests(Printout& printout) const {
  const std::string& metric = trials_.request().goals[0].metric;
  Table table = Table().add(experiment_->columns());
  for (const VariedKey& varied : trials_.request().keys) table.add({varied.key}, Table::right);
  table.add({metric, "loss"}, Table::right);
  for (const OwnBest& best : result_.own_bests) {
    Table::Row& row = table.rows.emplace_back(param_cells(result_.found->points.at(best.point).params));
    for (const PointParam& param : params_of(best.setting)) row.emplace_back(param.text);
    row.insert(row.end(), {metric_text(metric, best.figure), percentage(best.loss)});
  }
  printout.heading("Each point's own best, and what it loses by sharing the setting found:").table(table);
}

void SearchReport::add_matches(Printout& printout) const {
  Table settings{.rows = {param_cells(params_of(result_.found->setting))}};
  for (const VariedKey& varied : trials_.request().keys) settings.add({varied.key}, Table::right);
  for (const Trial& other : result_.other_matches)
    settings.rows.push_back(param_cells(params_of(other.setting)));
  printout.heading("Settings that match:").table(settings);
  if (experiment_->size() == 1) return;

  Table predictions = Table().add(experiment_->columns()).add({"ops/s", "speedup"}, Table::right);
  for (const auto& [index, point] : result_.found->points) {
    Table::Row& row = predictions.rows.emplace_back(param_cells(point.params));
    row.emplace_back(range_text(predicted(index, &Metrics::ops_per_s), ""));
    row.emplace_back(trials_.is_baseline(index) ? "" : range_text(predicted(index, &Metrics::speedup), "x"));
  }
  printout.heading("What they predict, from the least to the most:").table(predictions);
}

std::string SearchReport::conclusion() const {
  const SearchRequest& request = trials_.request();
  if (!result_.found) return "Found nothing that qualifies.";
  const std::string found = "Found " + label_of(trials_, result_.found->setting);
  const MetricTest& goal = request.goals[0];
  if (request.aim == SearchRequest::Aim::match)
    return fmt::format("{}, which matches within {:g}%.", found, 100 * request.tolerance);
  if (request.aim == SearchRequest::Aim::until) {
    return fmt::format(
        "{}, at which {} holds.{}", found, goal.text,
        result_.last_false ? " It did not at " + label_of(trials_, *result_.last_false) + "." : "");
  }
  if (result_.own_bests.empty())
    return fmt::format("{}, with the {} {}.", found,
                       request.aim == SearchRequest::Aim::maximize ? "most" : "least", goal.metric);
  FigureSpread losses;
  for (const OwnBest& best : result_.own_bests) losses.include(best.loss);
  return fmt::format("{}, whose {} is at worst {} from a point's own best.", found, goal.metric,
                     percentage(losses.high));
}

Printout SearchReport::printout() const {
  Printout printout = result_.found ? run_printout(results()) : Printout().introduce(trials_.shape());
  if (result_.found && !result_.own_bests.empty()) add_own_bests(printout);
  if (result_.found && !result_.other_matches.empty()) add_matches(printout);
  std::vector<std::string> notes{conclusion()};
  notes.insert(notes.end(), result_.notes.begin(), result_.notes.end());
  notes.push_back(fmt::format("Settings tried: {}. Runs of a point: {}.{}", trials_.settings_used(),
                              trials_.runs_used(),
                              result_.found ? " The first table is on a fresh seed." : ""));
  printout.data = data();
  printout.json = [this](const Sink& out) { write_json(out); };
  return printout.notes(notes);
}

}  // namespace spinlab
