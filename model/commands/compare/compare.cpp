#include "commands/compare/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "experiment/input/yaml.h"
#include "experiment/metric_names.h"
#include "settings/keys.h"
#include "store/results.h"
#include "store/shards.h"

namespace spinlab {
namespace {

double interval_of(const Summary& point, const std::string& metric) {
  if (const double own = metric_named(point, metric + "_ci95"); !std::isnan(own)) return own;
  Sample values;
  for (const ReplicaSummary& replica : point.replicas) {
    // A bistable point's metrics are those of its slower start alone.
    if (point.regime == Regime::bistable && replica.timeline.start != point.slower_start()) continue;
    values.push_back(metric_named({.metrics = replica.metrics}, metric));
  }
  return ci95_of(values);
}

struct Side {
  Side(const std::string& folder, const std::string& metric) {
    const Shards saved({folder});
    const RunsHeading& heading = saved.runs().heading();
    if (heading.points == 0) {
      throw InputError(
          {}, fmt::format("'{}' holds the results of `spinlab {}`, and compare takes those of `run`", folder,
                          heading.command));
    }
    saved.require_whole(heading.points, [&](std::size_t index) { return saved.runs().has_point(index); });
    saved.require_unchanged();
    settings = flat_settings(read_yaml(saved.experiment_path()));
    settings["model"] = heading.model;
    // Only a speedup needs the experiment built, which one that another model saved may no longer allow.
    std::optional<Experiment> experiment;
    if (needs_baseline(metric)) experiment = Experiment::load(saved.experiment_path());
    for (std::size_t index = 0; index < heading.points; ++index) {
      const Summary point =
          experiment ? Results{*experiment, saved.runs()}.at(index) : saved.runs().point(index);
      figures.push_back({point.params, point.status, metric_named(point, metric), interval_of(point, metric),
                         point.is_lower_bound(metric), experiment ? "" : heading.model + point.digest});
    }
  }

  // A key that only the other side sweeps counts here with the one value that it had.
  [[nodiscard]] std::string identity_of(const SavedFigure& figure, const std::set<std::string>& keys) const {
    std::string identity;
    for (const std::string& key : keys) {
      const auto param = std::ranges::find(figure.params, key, &PointParam::key);
      const auto constant = settings.find(key);
      identity += tidy(param != figure.params.end() ? param->text
                       : constant != settings.end() ? constant->second
                                                    : "");
      identity += '\n';
    }
    return identity;
  }

  // Params that merely follow from an axis, such as each machine's number of threads, do not identify a
  // point.
  void add_axes(std::set<std::string>& keys) const {
    for (const PointParam& param : figures[0].params) {
      if (param.key == case_key || settings.contains("sweep." + param.key)) keys.insert(param.key);
    }
  }

  FlatSettings settings;
  std::vector<SavedFigure> figures;
};

PairedPoint paired(const SavedFigure& before, const SavedFigure& after) {
  if (before.value == after.value && !before.run.empty() && before.run == after.run)
    return {before, after, 1, 0};
  if (before.is_lower_bound || after.is_lower_bound) return {before, after};
  if (before.value == 0) return {before, after, after.value == 0 ? 1 : no_value};
  const double ratio = after.value / before.value;
  return {before, after, ratio, ci95_of_ratio(ratio, after.ci95, before.value, before.ci95)};
}

}  // namespace

FolderComparison compare_folders(const std::string& before, const std::string& after,
                                 const std::string& metric) {
  const Side old(before, metric);
  const Side now(after, metric);
  const auto has_figure = [](const SavedFigure& figure) { return !std::isnan(figure.value); };
  const std::vector<std::string> known = metric_names(Program());
  if (std::ranges::none_of(old.figures, has_figure) && std::ranges::none_of(now.figures, has_figure) &&
      metric != known.front()) {
    throw InputError(Place::of_flag("--metric " + metric),
                     "no point in either folder has " + in_quotes(metric) +
                         (std::ranges::count(known, metric) > 0 ? "" : choices_for(metric, known)));
  }

  std::set<std::string> keys;
  old.add_axes(keys);
  now.add_axes(keys);
  std::map<std::string, const SavedFigure*> unpaired;
  for (const SavedFigure& figure : old.figures) unpaired[old.identity_of(figure, keys)] = &figure;
  FolderComparison result{metric, changed_settings(old.settings, now.settings)};
  for (const SavedFigure& figure : now.figures) {
    if (const auto match = unpaired.extract(now.identity_of(figure, keys))) {
      result.points.push_back(paired(*match.mapped(), figure));
    } else {
      result.only_after.push_back(figure);
    }
  }
  for (const SavedFigure& figure : old.figures) {
    if (unpaired.contains(old.identity_of(figure, keys))) result.only_before.push_back(figure);
  }
  return result;
}

MetricTest read_ratio_test(const std::string& text) {
  MetricTest test = read_metric_test(text, Place::of_flag("--require " + text));
  if (test.metric != "ratio")
    throw InputError(test.place,
                     "expected a test of the ratio, such as 'ratio>=0.95'; --metric chooses of what");
  return test;
}

Gate gate_of(const FolderComparison& comparison, const std::vector<MetricTest>& requirements) {
  Gate gate;
  for (const MetricTest& test : requirements) {
    std::vector<std::string> outcomes;
    for (const auto& [before, after, ratio, interval] : comparison.points) {
      if (before.status == RunStatus::unsupported && after.status == RunStatus::unsupported) continue;
      const std::string figure = std::isnan(ratio) ? "unknown" : fmt::format("{:.3g}", ratio);
      const std::string gap =
          ratio >= 0 && test.figure > 0 ? fmt::format(" ({:+.1f}%)", 100 * (ratio / test.figure - 1)) : "";
      outcomes.push_back(test.is_met_by(ratio)
                             ? ""
                             : fmt::format("{}the ratio is {}, against {}{}",
                                           at_point({.params = after.params}), figure, test.text, gap));
    }
    gate.judge(test, outcomes);
  }
  return gate;
}

}  // namespace spinlab
