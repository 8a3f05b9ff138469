#include "commands/validate/reading.h"

#include <utility>

#include "experiment/metric_names.h"
#include "experiment/phases.h"
#include "settings/units.h"

namespace spinlab {
namespace {

auto identity_of(const PublishedPoint& point) {
  return std::tuple(point.experiment, point.case_name, point.sets);
}

std::vector<const PublishedPoint*> points_of(const Reading& reading) {
  std::vector<const PublishedPoint*> points;
  if (reading.point) points.push_back(&*reading.point);
  if (reading.over) points.push_back(&*reading.over);
  if (reading.later) points.push_back(&reading.later->point);
  if (reading.later && reading.later->over) points.push_back(&*reading.later->over);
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

double figure_of(const Metrics& metrics, double threads, Figure figure) {
  const double ns_per_op = metrics.ops_per_s > 0 ? 1e9 / metrics.ops_per_s : no_value;
  switch (figure) {
    case Figure::ops_per_s: return metrics.ops_per_s;
    case Figure::ns_per_op: return ns_per_op;
    case Figure::ns_per_op_per_thread: return threads * ns_per_op;
    case Figure::op_latency_mean_ns: return metrics.op_latency_mean_ns;
    case Figure::op_latency_stddev_ns: return metrics.op_latency_stddev_ns;
    case Figure::fairness: return metrics.fairness;
    case Figure::running_share: return metrics.op_latency_mean_ns / (threads * ns_per_op);
    case Figure::preemptions_per_op: return metrics.preemptions_per_op;
    case Figure::holder_preemptions_per_op: return metrics.holder_preemptions_per_op;
    case Figure::sleeps_per_op: return metrics.sleeps_per_op;
  }
  return no_value;
}

}  // namespace

class ReadingBatch::Results {
 public:
  Results(const ReadingBatch& batch, const std::vector<Point>& points, const std::vector<Summary>& summaries)
      : batch_(batch), points_(points), summaries_(summaries) {}

  [[nodiscard]] Simulated read(const Reading& reading) const {
    if (!reading.point) return {};
    for (const PublishedPoint* point : points_of(reading)) {
      const Summary& summary = summaries_[index_of(*point)];
      if (summary.status != RunStatus::ok) return {.status = summary.status, .reason = summary.reason};
    }
    const std::optional<LaterPhase>& later = reading.later;
    const double value =
        later ? mean_rate(*reading.point, later->point, *later) : figure_at(*reading.point, reading.figure);
    if (!reading.over)
      return {.value = value * reading.scale, .shares = summaries_[index_of(*reading.point)].rate_shares};
    const double other = later && later->over ? mean_rate(*reading.over, *later->over, *later)
                                              : figure_at(*reading.over, reading.figure);
    return {value / other};
  }

 private:
  [[nodiscard]] std::size_t index_of(const PublishedPoint& point) const {
    return batch_.indices_.at(identity_of(point));
  }

  [[nodiscard]] double figure_at(const PublishedPoint& point, Figure figure) const {
    const auto threads = static_cast<double>(points_[index_of(point)].shared.pinned_to.size());
    return figure_of(summaries_[index_of(point)].metrics, threads, figure);
  }

  [[nodiscard]] double mean_rate(const PublishedPoint& first, const PublishedPoint& then,
                                 const LaterPhase& later) const {
    const double ops =
        as_real(later.after_ops).value_or(metric_named(summaries_[index_of(first)], later.after_ops));
    const TwoPhases run{figure_at(first, Figure::ops_per_s), ops, figure_at(then, Figure::ops_per_s)};
    return run.mean_rate(static_cast<double>(later.until) / second);
  }

  const ReadingBatch& batch_;
  const std::vector<Point>& points_;
  const std::vector<Summary>& summaries_;
};

ReadingBatch::ReadingBatch(std::vector<Reading> readings, const ProjectFiles& files,
                           const std::vector<std::string>& sets)
    : readings_(std::move(readings)) {
  for (const Reading& reading : readings_) {
    for (const PublishedPoint* point : points_of(reading)) {
      if (indices_.emplace(identity_of(*point), experiments_.size()).second)
        experiments_.push_back(load_point(*point, files, sets));
    }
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

std::vector<Simulated> ReadingBatch::read(const std::vector<Point>& points,
                                          const std::vector<Summary>& summaries) const {
  const Results results(*this, points, summaries);
  std::vector<Simulated> all;
  all.reserve(readings_.size());
  for (const Reading& reading : readings_) all.push_back(results.read(reading));
  return all;
}

}  // namespace spinlab
