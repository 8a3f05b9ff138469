#include "validation/reading.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <tuple>

#include "experiment/runner.h"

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

// The distinct points of some readings.
class Batch {
 public:
  Batch(const std::vector<Reading>& readings, const ProjectFiles& files, const ReadingOptions& options)
      : options_(options) {
    for (const Reading& reading : readings) {
      for (const PublishedPoint* point : points_of(reading)) {
        if (indices_.emplace(identity_of(*point), runs_.size()).second)
          runs_.push_back({load_point(*point, files, options.sets)});
      }
    }
  }

  void run() {
    const auto jobs = std::min<std::size_t>(options_.jobs > 0 ? options_.jobs : usable_cpus(), runs_.size());
    std::vector<std::future<void>> workers;
    workers.reserve(jobs);
    while (workers.size() < jobs) workers.push_back(std::async(std::launch::async, [this] { work(); }));
    for (auto& worker : workers) worker.get();
  }

  [[nodiscard]] Simulated read(const Reading& reading) const {
    if (!reading.point) return {};
    for (const PublishedPoint* point : points_of(reading)) {
      const Summary& summary = run_of(*point).summary;
      if (summary.status != RunStatus::ok) return {.status = summary.status, .reason = summary.reason};
    }
    double value = figure_at(*reading.point, reading.figure);
    if (reading.later) value = mean_rate(value, *reading.later);
    return {reading.over ? value / figure_at(*reading.over, reading.figure) : value * reading.scale};
  }

 private:
  struct Run {
    Experiment experiment;
    Summary summary;
  };

  void work() {
    for (std::size_t index = next_++; index < runs_.size(); index = next_++) {
      runs_[index].summary = run_all(runs_[index].experiment, {.jobs = 1}).front();
      const std::lock_guard lock(telling_);
      ++done_;
      if (options_.on_progress) options_.on_progress(done_ / static_cast<double>(runs_.size()));
    }
  }

  [[nodiscard]] const Run& run_of(const PublishedPoint& point) const {
    return runs_[indices_.at(identity_of(point))];
  }

  [[nodiscard]] double figure_at(const PublishedPoint& point, Figure figure) const {
    const Run& run = run_of(point);
    const Metrics& metrics = run.summary.metrics;
    if (figure == Figure::ops_per_s) return metrics.ops_per_s;
    if (figure == Figure::op_latency_mean_ns) return metrics.op_latency_mean_ns;
    if (figure == Figure::op_latency_stddev_ns) return metrics.op_latency_stddev_ns;
    const auto threads = static_cast<double>(run.experiment.point(0).shared.pinned_to.size());
    return metrics.ops_per_s > 0 ? threads * 1e9 / metrics.ops_per_s : no_value;
  }

  [[nodiscard]] double mean_rate(double first_rate, const LaterPhase& later) const {
    const double seconds = static_cast<double>(later.until) / second;
    if (first_rate * seconds <= later.after_ops) return first_rate;
    const double seconds_left = seconds - later.after_ops / first_rate;
    return (later.after_ops + seconds_left * figure_at(later.point, Figure::ops_per_s)) / seconds;
  }

  const ReadingOptions& options_;
  std::map<decltype(identity_of({})), std::size_t> indices_;
  std::vector<Run> runs_;
  std::atomic<std::size_t> next_ = 0;
  std::mutex telling_;
  double done_ = 0;
};

}  // namespace

std::vector<Simulated> take_readings(const std::vector<Reading>& readings, const ProjectFiles& files,
                                     const ReadingOptions& options) {
  Batch batch(readings, files, options);
  batch.run();
  std::vector<Simulated> results;
  results.reserve(readings.size());
  for (const Reading& reading : readings) results.push_back(batch.read(reading));
  return results;
}

}  // namespace spinlab
