#include "commands/validate/reading.h"

#include "experiment/metric_names.h"
#include "experiment/phases.h"
#include "settings/units.h"

namespace spinlab {
namespace {

std::vector<PublishedPoint> points_of(const Reading& reading) {
  std::vector<PublishedPoint> points;
  for (const auto* point : {&reading.point, &reading.over, &reading.later, &reading.later_over}) {
    if (*point) points.push_back(**point);
  }
  return points;
}

Experiment load_point(const PublishedPoint& point, const ProjectFiles& files,
                      const std::vector<std::string>& sets) {
  Overrides overrides{.case_name = point.case_name};
  for (const auto& [key, value] : point.sets) overrides.sets.emplace_back(key + "=").append(value);
  overrides.sets.insert(overrides.sets.end(), sets.begin(), sets.end());
  const Node file = files.experiment("experiments/published/" + point.experiment + ".yaml", point.place);
  Experiment experiment = Experiment::from_node(file, overrides);
  if (experiment.size() != 1) {
    throw InputError(point.place, "this picks out " + std::to_string(experiment.size()) +
                                      " points, not one; give a value for each axis");
  }
  return experiment;
}

double figure_of(const Point& point, const Summary& summary, const std::string& figure) {
  const auto threads = static_cast<double>(point.shared.pinned_to.size());
  const double ns_per_op = summary.metrics.ops_per_s > 0 ? 1e9 / summary.metrics.ops_per_s : no_value;
  if (figure == "ns_per_op") return ns_per_op;
  if (figure == "ns_per_op_per_thread") return threads * ns_per_op;
  // With a fixed number of rounds each: for how much of the run the mean thread still ran.
  if (figure == "running_share") return summary.metrics.op_latency_mean_ns / (threads * ns_per_op);
  return metric_named(summary, figure);
}

}  // namespace

std::vector<std::string> figure_names() {
  std::vector<std::string> names = metric_names({});
  names.insert(names.end(), {"ns_per_op", "ns_per_op_per_thread", "running_share"});
  return names;
}

void ReadingBatch::add(const Reading& reading, const ProjectFiles& files,
                       const std::vector<std::string>& sets) {
  for (const PublishedPoint& point : points_of(reading)) {
    if (indices_.emplace(point, experiments_.size()).second)
      experiments_.push_back(load_point(point, files, sets));
  }
}

std::vector<Point> ReadingBatch::points(const std::vector<Node::Entry>& changes) const {
  std::vector<Point> points;
  points.reserve(experiments_.size());
  for (const Experiment& experiment : experiments_) {
    points.push_back(experiment.point(0, changes));
    points.back().index = points.size() - 1;
  }
  return points;
}

Simulated ReadingBatch::read(const Reading& reading, const std::vector<Point>& points,
                             const std::vector<Summary>& summaries) const {
  if (!reading.point) return {};
  for (const PublishedPoint& point : points_of(reading)) {
    const Summary& summary = summaries[indices_.at(point)];
    if (summary.status != RunStatus::ok) return {.status = summary.status, .reason = summary.reason};
  }
  const auto figure_at = [&](const PublishedPoint& point, const std::optional<PublishedPoint>& later) {
    const Summary& first = summaries[indices_.at(point)];
    if (!later) return figure_of(points[indices_.at(point)], first, reading.figure);
    const double ops = as_real(reading.after_ops).value_or(metric_named(first, reading.after_ops));
    const TwoPhases run{first.metrics.ops_per_s, ops, summaries[indices_.at(*later)].metrics.ops_per_s};
    return run.mean_rate(static_cast<double>(reading.until) / second);
  };
  const double value = figure_at(*reading.point, reading.later);
  if (reading.over) return {value / figure_at(*reading.over, reading.later_over)};
  return {.value = value * reading.scale, .shares = summaries[indices_.at(*reading.point)].rate_shares};
}

}  // namespace spinlab
