#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "commands/validate/project_files.h"
#include "experiment/part.h"
#include "experiment/runner.h"
#include "experiment/summary.h"
#include "store/saved_runs.h"

// The simulated half of a comparison. Nothing here knows a measured value.
namespace spinlab {

// One point of a file in experiments/published, picked out as `--case` and `--set` would.
struct PublishedPoint {
  std::string experiment;
  std::optional<std::string> case_name;
  std::map<std::string, std::string> sets;
  Place place;

  bool operator<(const PublishedPoint& other) const {
    return std::tie(experiment, case_name, sets) < std::tie(other.experiment, other.case_name, other.sets);
  }
};

// What a study can compare: a point's metrics, and a few figures that follow from them.
std::vector<std::string> figure_names();

// How a figure is read off the simulator.
struct Reading {
  std::optional<PublishedPoint> point;  // empty for what is not modelled
  std::string figure = "ops_per_s";
  double scale = 1;                    // converts the figure to the published unit
  std::optional<PublishedPoint> over;  // for a ratio: divides by the same figure here

  // For the mean rate of a run that goes on at another point's rate after so many operations.
  std::optional<PublishedPoint> later;
  std::optional<PublishedPoint> later_over;  // the same phase of a ratio's denominator
  std::string after_ops;  // a number, or the name of the first phase's metric that gives it
  Picoseconds until = 0;
};

struct Simulated {
  double value = no_value;
  RunStatus status = RunStatus::ok;
  std::string reason;   // for any other status
  RateShares shares{};  // as in Summary
};

struct ReadingOptions {
  std::vector<std::string> sets;  // KEY=VALUE, for every point
  int jobs = 0;                   // as in RunOptions
  std::function<void(double share_done)> on_progress;
  SavedRuns* saved = nullptr;  // where runs are kept and looked for, if anywhere
};

// The points of some readings, loaded and ready to run. A point that several need runs once.
class ReadingBatch {
 public:
  // `sets` are KEY=VALUE, for every point. Throws an InputError for bad input.
  void add(const Reading& reading, const ProjectFiles& files, const std::vector<std::string>& sets = {});

  // `changes` are as Experiment::point takes them. Each point's index is its place in the list.
  [[nodiscard]] std::vector<Point> points(const std::vector<Node::Entry>& changes = {}) const;
  [[nodiscard]] Part part(std::size_t point, PartKind kind) const {
    return experiments_[point].part(0, kind);
  }
  // Of a reading that was added, from a summary of each of those points.
  [[nodiscard]] Simulated read(const Reading& reading, const std::vector<Point>& points,
                               const std::vector<Summary>& summaries) const;

 private:
  std::map<PublishedPoint, std::size_t> indices_;
  std::vector<Experiment> experiments_;
};

}  // namespace spinlab
