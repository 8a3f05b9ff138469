#include "spinlab/spinlab.h"

#include <cmath>
#include <new>

#include "experiment/runner.h"
#include "experiment/version.h"
#include "report/results/formats.h"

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

PointResult result_of(const Summary& summary) {
  PointResult point{.status = name_of(summary.status),
                    .reason = summary.reason,
                    .regime = summary.status == RunStatus::ok ? name_of(summary.regime) : "",
                    .metrics = by_name(summary.metrics, &MetricInfo::of_point)};
  for (const PointParam& param : summary.params)
    point.params[param.key] = param.literal.empty() ? param.text : param.literal;
  for (const LockSummary& lock : summary.locks)
    point.locks[lock.name] = by_name(lock.metrics, &MetricInfo::of_lock);
  for (const OwnMetric& metric : summary.own_metrics) {
    if (!std::isnan(metric.value)) point.own_metrics[metric.full_name()] = metric.value;
  }
  for (const PointNote& note : summary.notes) point.notes[note.kind] = note.text;
  return point;
}

ExperimentResult result_of(const Experiment& experiment, int jobs) {
  SavedPoints saved = SavedPoints::temporary(heading_for(experiment, Shard()));
  run_points(experiment, points_of(Shard(), experiment.size()), {.jobs = jobs},
             [&](const Summary& summary) { saved.add(summary); });
  const Results results{experiment, saved};
  ExperimentResult result{.warnings = experiment.warnings()};
  results.for_each([&](const Summary& summary) { result.points.push_back(result_of(summary)); });
  write_json(results, [&](std::string_view text) { result.json += text; });
  return result;
}

template <class Load>
ExperimentResult load_and_run(const Options& options, const Load& load) {
  try {
    if (options.jobs < 0 || options.jobs > most_jobs)
      throw Error("jobs must be from 0 to " + std::to_string(most_jobs));
    return result_of(load({options.sets, options.sweeps, options.case_name, options.replica}), options.jobs);
  } catch (const std::bad_alloc&) {
    throw Error("out of memory");
  } catch (const std::exception& error) {
    throw Error(error.what());
  }
}

}  // namespace

ExperimentResult run_experiment(const std::string& name_or_path, const Options& options) {
  return load_and_run(options,
                      [&](const Overrides& overrides) { return Experiment::load(name_or_path, overrides); });
}

ExperimentResult run_yaml(const std::string& yaml, const Options& options) {
  return load_and_run(options,
                      [&](const Overrides& overrides) { return Experiment::from_text(yaml, overrides); });
}

std::string version() {
  return std::string(release_version());
}

}  // namespace v1
}  // namespace spinlab
