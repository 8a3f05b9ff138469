#include "spinlab/spinlab.h"

#include <cmath>
#include <new>

#include "commands/run/run_printout.h"
#include "commands/search/search_formats.h"
#include "commands/sensitivity/sensitivity_formats.h"
#include "experiment/runner.h"
#include "experiment/version.h"

namespace spinlab {
inline namespace v1 {
namespace {

std::map<std::string, double> by_name(const Metrics& metrics, bool MetricInfo::* belongs) {
  std::map<std::string, double> values;
  for (const MetricInfo& metric : metric_table()) {
    if (metric.*belongs && !std::isnan(metrics.*metric.member)) values[metric.name] = metrics.*metric.member;
  }
  return values;
}

std::map<std::string, std::string> by_key(const std::vector<PointParam>& params) {
  std::map<std::string, std::string> values;
  for (const PointParam& param : params)
    values[param.key] = param.literal.empty() ? param.text : param.literal;
  return values;
}

PointResult result_of(const Summary& summary) {
  PointResult point{.status = name_of(summary.status),
                    .reason = summary.reason,
                    .regime = summary.status == RunStatus::ok ? name_of(summary.regime) : "",
                    .metrics = by_name(summary.metrics, &MetricInfo::of_point)};
  point.params = by_key(summary.params);
  for (const LockSummary& lock : summary.locks)
    point.locks[lock.name] = by_name(lock.metrics, &MetricInfo::of_lock);
  for (const OwnMetric& metric : summary.own_metrics) {
    if (!std::isnan(metric.value)) point.own_metrics[metric.full_name()] = metric.value;
  }
  for (const PointNote& note : summary.notes) point.notes[note.kind] = note.text;
  return point;
}

void require_at_most(const std::string& name, int value, int most) {
  if (value < 0 || value > most) throw Error(name + " must be from 0 to " + std::to_string(most));
}

Overrides overrides_of(const Options& options) {
  require_at_most("jobs", options.jobs, most_jobs);
  return {options.sets, options.sweeps, options.case_name, options.replica};
}

ExperimentResult answer(const ExperimentLoader& load, const Options& options) {
  const Experiment experiment = load(overrides_of(options));
  SavedRuns saved = SavedRuns::temporary(heading_for(experiment, Shard()));
  run_points(experiment, points_of(Shard(), experiment.size()), {.jobs = options.jobs},
             [&](const Summary& summary) { saved.add(summary); });
  const Results results{experiment, saved};
  ExperimentResult result{.warnings = experiment.warnings()};
  results.for_each([&](const Summary& summary) { result.points.push_back(result_of(summary)); });
  result.json = text_of(run_printout(results), "json");
  return result;
}

Spread spread_of(const FigureSpread& spread) {
  return {spread.nominal, spread.low, spread.high};
}

SensitivityResult answer(const ExperimentLoader& load, const SensitivityOptions& options) {
  const Experiment experiment = load(overrides_of(options.run));
  const int draws = options.draws.value_or(default_draws);
  require_at_most("draws", draws, most_draws);
  const SensitivityPlan plan(experiment, {draws, options.only});
  SavedRuns saved = SavedRuns::temporary();
  saved.run_missing(plan.runs(), {.jobs = options.run.jobs});
  const SensitivityReport report{plan, sensitivity_of(plan, saved)};
  SensitivityResult result{.warnings = experiment.warnings()};
  for (const PointSensitivity& point : report.points) {
    SensitivityPoint& own =
        result.points.emplace_back(SensitivityPoint{result_of(point.nominal), spread_of(point.ops_per_s)});
    if (point.speedup) own.speedup = spread_of(*point.speedup);
    own.verdict = point.verdict();
    for (const KeyEffect& key : point.keys) own.keys.push_back({key.key, key.answer.low, key.answer.high});
  }
  result.json = text_of(sensitivity_printout(report), "json");
  return result;
}

SearchResult answer(const ExperimentLoader& load, const SearchOptions& options) {
  require_at_most("budget", options.budget, most_search_budget);
  Trials trials(load, overrides_of(options.run),
                read_search_flags({options.vary, options.maximize, options.minimize, options.match,
                                   options.until, options.require, options.tolerance, options.budget}));
  SavedRuns saved = SavedRuns::temporary();
  trials.start(saved, {.jobs = options.run.jobs});
  const SearchReport report(trials, search(trials));
  SearchResult result{.notes = report.result().notes, .warnings = trials.shape().warnings()};
  if (const std::optional<Trial>& found = report.result().found) {
    result.found = by_key(report.params_of(found->setting));
    report.results().for_each([&](const Summary& summary) { result.points.push_back(result_of(summary)); });
  }
  result.json = text_of(report.printout(), "json");
  return result;
}

ExperimentLoader loader_of_file(const std::string& name_or_path) {
  return [&](const Overrides& overrides) { return Experiment::load(name_or_path, overrides); };
}

ExperimentLoader loader_of_text(const std::string& yaml) {
  return [&](const Overrides& overrides) { return Experiment::from_text(yaml, overrides); };
}

// Turns whatever is thrown into an Error.
template <class Question>
auto guarded_answer(const ExperimentLoader& load, const Question& options) {
  try {
    return answer(load, options);
  } catch (const std::bad_alloc&) {
    throw Error("out of memory");
  } catch (const std::exception& error) {
    throw Error(error.what());
  }
}

}  // namespace

ExperimentResult run_experiment(const std::string& name_or_path, const Options& options) {
  return guarded_answer(loader_of_file(name_or_path), options);
}

ExperimentResult run_yaml(const std::string& yaml, const Options& options) {
  return guarded_answer(loader_of_text(yaml), options);
}

SensitivityResult run_sensitivity(const std::string& name_or_path, const SensitivityOptions& options) {
  return guarded_answer(loader_of_file(name_or_path), options);
}

SensitivityResult run_sensitivity_yaml(const std::string& yaml, const SensitivityOptions& options) {
  return guarded_answer(loader_of_text(yaml), options);
}

SearchResult run_search(const std::string& name_or_path, const SearchOptions& options) {
  return guarded_answer(loader_of_file(name_or_path), options);
}

SearchResult run_search_yaml(const std::string& yaml, const SearchOptions& options) {
  return guarded_answer(loader_of_text(yaml), options);
}

std::string version() {
  return std::string(release_version());
}

}  // namespace v1
}  // namespace spinlab
