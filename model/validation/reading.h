#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "experiment/summary.h"
#include "validation/project_files.h"

// The simulated half of a comparison. Nothing here knows a measured value.
namespace spinlab {

// One point of a file in experiments/published, picked out as `--case` and `--set` would.
struct PublishedPoint {
  std::string experiment;
  std::optional<std::string> case_name;
  std::map<std::string, std::string> sets;
  Place place;
};

// A run whose first `after_ops` operations go at one point's rate, and the rest of whose time at another's.
struct LaterPhase {
  PublishedPoint point;
  double after_ops = 0;
  Picoseconds until = 0;
};

enum class Figure { ops_per_s, ns_per_op_per_thread, op_latency_mean_ns, op_latency_stddev_ns };

// How a figure is read off the simulator.
struct Reading {
  std::optional<PublishedPoint> point;  // empty for what is not modelled
  Figure figure = Figure::ops_per_s;
  double scale = 1;                    // converts the figure to the published unit
  std::optional<PublishedPoint> over;  // for a ratio: divides by the same figure here
  std::optional<LaterPhase> later;     // for the mean rate over two phases
};

struct Simulated {
  double value = no_value;
  RunStatus status = RunStatus::ok;
  std::string reason;  // for any other status
};

struct ReadingOptions {
  std::vector<std::string> sets;  // KEY=VALUE, for every point
  int jobs = 0;                   // as in RunOptions
  std::function<void(double share_done)> on_progress;
};

// A point that several readings need runs once. Bad input throws before anything runs.
std::vector<Simulated> take_readings(const std::vector<Reading>& readings, const ProjectFiles& files,
                                     const ReadingOptions& options = {});

}  // namespace spinlab
