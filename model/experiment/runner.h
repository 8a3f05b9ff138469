#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "experiment/experiment.h"
#include "experiment/summary.h"

namespace spinlab {

inline constexpr int most_jobs = 4096;

// How many CPUs this process may use.
int usable_cpus();

// Neither of the first two changes a result.
struct RunOptions {
  int jobs = 0;  // host threads; 0 is one for each CPU that this process may use
  bool fast_forward = true;
  // Called after each replica with how many points are done, counting parts of a point.
  std::function<void(double points_done)> on_progress;

  [[nodiscard]] int job_count() const { return jobs > 0 ? jobs : usable_cpus(); }
};

// Runs these points, sharing their replicas among the jobs, and hands over each summary as it is finished,
// without its speedup. The callbacks never overlap. If one throws, the run stops and this throws it on.
void run_points(const Experiment& experiment, const std::vector<std::size_t>& indices,
                const RunOptions& options, const std::function<void(Summary)>& on_point);

// The same for points from anywhere: `point_at` makes the nth of `count` when a job is ready for it.
void run_points(std::size_t count, const std::function<Point(std::size_t)>& point_at,
                const RunOptions& options, const std::function<void(Summary)>& on_point);

// Every point in order, with speedups. For sweeps too large to hold, see store/.
std::vector<Summary> run_all(const Experiment& experiment, const RunOptions& options = {});

}  // namespace spinlab
