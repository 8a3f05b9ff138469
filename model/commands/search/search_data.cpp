#include <algorithm>

#include "commands/run/run_printout.h"
#include "commands/search/search_formats.h"
#include "engine/transformed.h"
#include "experiment/input/yaml.h"
#include "output/point_json.h"

namespace spinlab {
namespace {

SavedRuns saved_as(const Experiment& experiment, const Trial& trial) {
  SavedRuns saved = SavedRuns::temporary(heading_for(experiment, Shard()));
  for (auto [index, point] : trial.points) {
    point.params = experiment.point(index).params;
    saved.add(point);
  }
  return saved;
}

}  // namespace

SearchReport::SearchReport(const Trials& trials, SearchOutcome result)
    : trials_(trials), result_(std::move(result)) {
  if (!result_.found) return;
  experiment_ = trials_.load(trials_.overrides_of(result_.found->setting, result_.found->round));
  saved_ = saved_as(*experiment_, *result_.found);
}

std::vector<PointParam> SearchReport::params_of(const Steps& setting) const {
  const std::shared_ptr<const Machine> machine = trials_.shape().point(0).shared.machine;
  const double gigahertz = std::ranges::max(machine->core_types, {}, &CoreType::gigahertz).gigahertz;
  std::vector<PointParam> params;
  for (std::size_t axis = 0; axis < setting.size(); ++axis) {
    const VariedKey& varied = trials_.request().keys[axis];
    params.push_back(param_of(varied.key, tidy(varied.values[setting[axis]]), gigahertz));
  }
  return params;
}

FigureSpread SearchReport::predicted(std::size_t point, double Metrics::* metric) const {
  FigureSpread spread = FigureSpread::of(result_.found->points.at(point).metrics.*metric);
  for (const Trial& other : result_.other_matches) spread.include(other.points.at(point).metrics.*metric);
  return spread;
}

// As sweeps of one value, the keys get columns.
Table SearchReport::data() const {
  Table table;
  if (!result_.found) {
    for (const VariedKey& varied : trials_.request().keys) table.add({varied.key});
    return table.add({"status"});
  }
  Overrides overrides = trials_.overrides_of(result_.found->setting, result_.found->round);
  for (const std::string& assignment : trials_.assignments(result_.found->setting)) {
    std::erase(overrides.sets, assignment);
    overrides.sweeps.push_back(assignment);
  }
  const Experiment experiment = trials_.load(overrides);
  const SavedRuns saved = saved_as(experiment, *result_.found);
  const Table streamed = run_printout({experiment, saved}).data;
  table.columns = streamed.columns;
  streamed.for_each_row([&](const Table::Row& row) { table.rows.push_back(row); });
  return table;
}

void SearchReport::write_json(const Sink& out) const {
  const auto json_of_setting = [&](const Steps& setting) { return json_of_params(params_of(setting)); };
  const auto params_at = [&](std::size_t point) {
    return json_of_params(result_.found->points.at(point).params);
  };
  Json json = json_heading(experiment_.value_or(trials_.shape()));
  json["found"] = nullptr;
  json["points"] = Json::array();
  if (result_.found) {
    json["found"] = json_of_setting(result_.found->setting);
    results().for_each([&](const Summary& point) {
      json["points"].push_back(json_of_point(point, point_metrics(*experiment_)));
    });
    json["seed"] = trials_.seed_of(result_.found->round);
  }
  json["at_range_end"] = result_.at_range_end;
  for (const OwnBest& best : result_.own_bests) {
    json["own_bests"].push_back({{"params", params_at(best.point)},
                                 {"setting", json_of_setting(best.setting)},
                                 {"figure", json_of_figure(best.figure)},
                                 {"loss", json_of_figure(best.loss)}});
  }
  if (result_.found && trials_.request().aim == SearchRequest::Aim::match) {
    json["ambiguous"] = result_.is_ambiguous;
    json["other_matches"] = transformed(transformed(result_.other_matches, &Trial::setting), json_of_setting);
    for (const std::size_t point : trials_.all_points()) {
      json["predictions"].push_back(
          {{"params", params_at(point)},
           {"ops_per_s", json_of_spread(predicted(point, &Metrics::ops_per_s))},
           {"speedup",
            experiment_->has_baseline() ? json_of_spread(predicted(point, &Metrics::speedup)) : Json()}});
    }
  }
  if (result_.last_false) json["last_false"] = json_of_setting(*result_.last_false);
  json["broken"] = transformed(transformed(result_.broken, &BrokenRun::setting), json_of_setting);
  json["unjudged"] = transformed(result_.unjudged, json_of_setting);
  json["settings"] = trials_.settings_used();
  json["runs"] = trials_.runs_used();
  json["notes"] = result_.notes;
  out(json_in_lines(json));
}

Printout search_plan(const Trials& trials) {
  Printout printout{.data = Table().add({"key", "range", "steps"})};
  for (const VariedKey& varied : trials.request().keys) {
    const std::string steps = std::to_string(varied.values.size());
    printout.data.rows.push_back({varied.key, varied.range.text(), {steps, steps}});
  }
  const Json json{{"format", file_format},
                  {"runs", static_cast<int>(expected_runs(trials))},
                  {"keys", json_of_rows(printout.data)}};
  printout.json = [text = json_in_lines(json)](const Sink& out) { out(text); };
  return printout.table(printout.data);
}

}  // namespace spinlab
