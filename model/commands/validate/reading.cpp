#include "commands/validate/reading.h"

#include <fmt/format.h>

#include <utility>

#include "experiment/input/yaml.h"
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
  }
  return no_value;
}

}  // namespace

class ReadingBatch::Results {
 public:
  Results(const ReadingBatch& batch, const RunOptions& options, const std::vector<Node::Entry>& changes,
          SavedRuns& saved)
      : batch_(batch) {
    std::vector<PlannedRun> runs;
    for (const Experiment& experiment : batch.experiments_) {
      const Point point = experiment.point(0, changes);
      threads_.push_back(static_cast<double>(point.shared.pinned_to.size()));
      runs.push_back({point.digest, [point] { return Point(point); }});
    }
    saved.run_missing(runs, options);
    for (const PlannedRun& run : runs) summaries_.push_back(saved.at(run.digest));
  }

  [[nodiscard]] Simulated read(const Reading& reading) const {
    if (!reading.point) return {};
    for (const PublishedPoint* point : points_of(reading)) {
      const Summary& summary = summaries_[index_of(*point)];
      if (summary.status != RunStatus::ok) return {.status = summary.status, .reason = summary.reason};
    }
    const std::optional<LaterPhase>& later = reading.later;
    const double value =
        later ? mean_rate(*reading.point, later->point, *later) : figure_at(*reading.point, reading.figure);
    if (!reading.over) return {value * reading.scale};
    const double other = later && later->over ? mean_rate(*reading.over, *later->over, *later)
                                              : figure_at(*reading.over, reading.figure);
    return {value / other};
  }

 private:
  [[nodiscard]] std::size_t index_of(const PublishedPoint& point) const {
    return batch_.indices_.at(identity_of(point));
  }

  [[nodiscard]] double figure_at(const PublishedPoint& point, Figure figure) const {
    return figure_of(summaries_[index_of(point)].metrics, threads_[index_of(point)], figure);
  }

  [[nodiscard]] double mean_rate(const PublishedPoint& first, const PublishedPoint& then,
                                 const LaterPhase& later) const {
    const double ops =
        as_real(later.after_ops).value_or(metric_named(summaries_[index_of(first)], later.after_ops));
    const TwoPhases run{figure_at(first, Figure::ops_per_s), ops, figure_at(then, Figure::ops_per_s)};
    return run.mean_rate(static_cast<double>(later.until) / second);
  }

  const ReadingBatch& batch_;
  std::vector<Summary> summaries_;
  std::vector<double> threads_;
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

std::vector<Simulated> ReadingBatch::take(const RunOptions& options, const std::vector<Node::Entry>& changes,
                                          SavedRuns* saved) const {
  SavedRuns unkept = SavedRuns::temporary();
  const Results results(*this, options, changes, saved != nullptr ? *saved : unkept);
  std::vector<Simulated> taken;
  taken.reserve(readings_.size());
  for (const Reading& reading : readings_) taken.push_back(results.read(reading));
  return taken;
}

std::string ReadingBatch::fingerprint() const {
  std::string text;
  for (const Experiment& experiment : experiments_) {
    Node file = experiment.resolved();
    file.erase("parts");  // the definitions that the point uses are also written in place
    for (Node::Entry& entry : file.entries()) {
      if (!entry.value.is_map()) continue;
      for (const char* label : {"sources", "ranges", "description"}) entry.value.erase(label);
    }
    text += to_yaml(file);
  }
  for (const Reading& reading : readings_) {
    text += fmt::format("\n{} {}", static_cast<int>(reading.figure), reading.scale);
    for (const PublishedPoint* point : points_of(reading))
      text += fmt::format(" {}", indices_.at(identity_of(*point)));
  }
  return text;
}

}  // namespace spinlab
