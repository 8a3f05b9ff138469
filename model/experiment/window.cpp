#include "experiment/window.h"

#include <algorithm>
#include <cmath>

namespace spinlab {
namespace {

// With fewer than this for each thread, most operations begin or end outside the window.
constexpr double fewest_operations = 2;
constexpr double most_steps_in_a_replica = 1e7;

double tolerated_miscount(const Point& point) {
  constexpr double usual = 0.01;
  return point.precision > 0 ? std::min(usual, point.precision / 2) : usual;
}

// How many times longer the window must be for a role's operations to be enough. A role that no thread has
// asks for nothing.
double factor_for_roles(const Runs& runs) {
  double factor = 1;
  for (std::size_t role = 0; role < runs[0]->roles.size(); ++role) {
    const double count = total(runs, [&](const RunResult& run) { return run.roles[role].count(); });
    if (count + threads_in_role(runs, role) > 0)
      factor = std::max(factor, enough_operations * static_cast<double>(runs.size()) / std::max(count, 1.0));
  }
  return factor;
}

}  // namespace

double operations_of_each_thread(const Point& point, const Runs& runs) {
  return total(runs, &RunResult::ops) / static_cast<double>(runs.size() * point.shared.pinned_to.size());
}

bool finish_in_bunches(const Point& point, const Runs& runs) {
  // A quota's bunches are its periods, and a window of whole periods counts them exactly.
  const KernelSettings& kernel = point.shared.kernel;
  if (kernel.cpu_quota > 0 && point.shared.duration % kernel.cpu_period == 0 &&
      operations_of_each_thread(point, runs) * static_cast<double>(kernel.cpu_period) >=
          static_cast<double>(point.shared.duration))
    return false;
  return 4 * total(runs, [](const RunResult& run) { return std::ranges::count(run.timeline, 0U); }) >=
         total(runs, [](const RunResult& run) { return run.timeline.size(); });
}

bool is_window_short(const Point& point, const Runs& runs) {
  if (point.shared.duration == 0 || point.shared.iterations > 0) return false;
  const double each = operations_of_each_thread(point, runs);
  return each < fewest_operations || (each < enough_operations && finish_in_bunches(point, runs));
}

// By Little's law, each thread's counted operations should add up to the window. They cannot miss it by more
// than one operation, so any more than that comes from threads that starve.
bool is_miscounted(const Point& point, const Runs& runs) {
  if (point.shared.duration == 0 || point.shared.iterations > 0) return false;
  const double counted = total(runs, [](const RunResult& run) {
    return run.ops > 0 ? run.op_latency.mean() * static_cast<double>(run.ops) : 0;
  });
  const double elapsed = total(runs, &RunResult::window) * static_cast<double>(point.shared.pinned_to.size());
  const double bias = std::min(std::abs(counted / elapsed - 1), 1 / operations_of_each_thread(point, runs));
  return bias > tolerated_miscount(point) && !(bias <= ci95_of_rate(runs) / rate_of(runs));
}

Picoseconds longer_window(const Point& point, const Runs& runs) {
  constexpr double factor_without_operations = 16;
  constexpr double margin = 1.1;
  if (point.max_duration == 0) return 0;
  const double each = operations_of_each_thread(point, runs);
  double factor = each == 0 ? factor_without_operations : factor_for_roles(runs);
  if (each > 0 && (is_window_short(point, runs) || is_miscounted(point, runs)))
    factor = std::max(factor, 1 / (each * tolerated_miscount(point)));
  if (factor <= 1) return 0;
  const double steps = total(runs, [](const RunResult& run) { return run.requests + run.ops; });
  return lengthened_window(point, std::ceil(margin * factor), steps / static_cast<double>(runs.size()));
}

// A whole factor keeps a window of whole quota periods so.
Picoseconds lengthened_window(const Point& point, double factor, double steps) {
  if (point.max_duration == 0) return 0;
  const Picoseconds duration = point.shared.duration;
  const auto affordable =
      static_cast<Picoseconds>(std::min(factor, most_steps_in_a_replica / std::max(steps, 1.0)));
  const Picoseconds whole = std::min(affordable, point.max_duration / duration);
  return whole < 2 ? 0 : whole * duration;
}

}  // namespace spinlab
