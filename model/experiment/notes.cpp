#include "experiment/notes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "settings/units.h"

namespace spinlab {
namespace {

// A thread's count is off by up to one, so with more operations than this the error is about 3% at most.
constexpr double enough_operations = 30;
// With fewer, that error alone could hide the 10% drift that makes a point unsettled.
constexpr double enough_to_be_steady = 10;
// With fewer than this, most operations begin or end outside the window.
constexpr double fewest_operations = 2;

double operations_of_each_thread(const Point& point, const Runs& runs) {
  return total(runs, [](const RunResult& run) { return run.ops; }) /
         static_cast<double>(runs.size() * point.shared.pinned_to.size());
}

// Operations that finish in bunches are counted a whole bunch at a time, and alike in every replica. Those
// that a lock spaces out evenly are counted well, however few each thread does.
bool finish_in_bunches(const Runs& runs) {
  return 4 * total(runs, [](const RunResult& run) { return std::ranges::count(run.timeline, 0U); }) >=
         total(runs, [](const RunResult& run) { return run.timeline.size(); });
}

void note_short_window(Summary& summary, const Point& point, const Runs& runs) {
  Metrics& metrics = summary.metrics;
  const std::string window = format_time(point.shared.duration);
  if (metrics.ops == 0) {
    summary.notes.push_back(
        {no_operations_note,
         fmt::format("no operation finished in the {} window, so the rate is unknown, and "
                     "need not be 0. Lengthen `duration`.",
                     window)});
  } else {
    summary.notes.push_back(
        {short_window_note, fmt::format("the {} window is too short: on average it holds only {:.2g} of each "
                                        "thread's operations. Lengthen `duration`.",
                                        window, operations_of_each_thread(point, runs))});
  }
  if (summary.regime == Regime::steady && operations_of_each_thread(point, runs) < enough_to_be_steady)
    summary.regime = Regime::unsettled;
  const double one_more_each = static_cast<double>(point.shared.pinned_to.size()) * second /
                               static_cast<double>(point.shared.duration);
  if (finish_in_bunches(runs) && !(metrics.ops_per_s_ci95 > one_more_each))
    metrics.ops_per_s_ci95 = one_more_each;
}

void note_imprecision(Summary& summary, const Point& point) {
  const double reached = summary.metrics.ops_per_s_ci95 / summary.metrics.ops_per_s;
  if (point.precision == 0 || !(reached > point.precision)) return;
  summary.notes.push_back(
      {"imprecise",
       fmt::format("after {} replicas the interval is {:.3g}%, and `precision` asks for {:.3g}%. "
                   "Raise `replicas`, or lengthen `duration`.",
                   summary.replicas.size(), 100 * reached, 100 * point.precision)});
}

void note_rare_roles(Summary& summary, const Runs& runs) {
  for (const OwnMetric& metric : summary.own_metrics) {
    const double in_a_replica = metric.value / static_cast<double>(runs.size());
    if (metric.group != "roles" || metric.metric != "ops" || in_a_replica >= enough_operations) continue;
    summary.notes.push_back(
        {"rare-role", fmt::format("the role '{}' finished only {:.2g} operations in a window, "
                                  "so its figures are rough. Lengthen `duration`.",
                                  metric.name, in_a_replica)});
    return;
  }
}

void note_starvation(Summary& summary, const Point& point, const Runs& runs) {
  int waiting = 0;
  std::ptrdiff_t fruitless = 0;
  for (const RunResult* run : runs) {
    waiting = std::max(waiting, run->starved_threads);
    fruitless = std::max(fruitless, std::ranges::count(run->ops_by_thread, 0U));
  }
  // Without a lock, only the other threads' progress tells a starved thread from a slow one.
  if (waiting == 0 && (fruitless == 0 || operations_of_each_thread(point, runs) < enough_operations)) return;
  summary.notes.push_back(
      {"starved",
       fmt::format("up to {} of the {} threads {}. The rate and latencies are those of the others.",
                   waiting > 0 ? waiting : fruitless, point.shared.pinned_to.size(),
                   waiting > 0 ? "had waited for a lock for half of the window or more when it ended"
                               : "finished no operation")});
}

// Kaplan and Meier's estimate, which takes a wait that was cut off to be at least as long as it got. `never`
// if too few waits ended for there to be one.
Picoseconds quantile_allowing_for_cuts(const Histogram& waits, const Histogram& cut_off, double fraction) {
  auto still_waiting = static_cast<double>(waits.count());
  double share_longer = 1;
  for (int bucket = 0; still_waiting > 0; ++bucket) {
    share_longer *=
        1 - static_cast<double>(waits.count_in(bucket) - cut_off.count_in(bucket)) / still_waiting;
    if (share_longer <= 1 - fraction) return Histogram::lower_edge(bucket);
    still_waiting -= static_cast<double>(waits.count_in(bucket));
  }
  return never;
}

// Returns the names of the percentiles among the lock's new lower bounds.
std::vector<std::string> add_lower_bounds(Summary& summary, const Runs& runs, std::size_t lock) {
  constexpr double tolerance = 1.1;
  Histogram waits;
  Histogram cut_off;
  for (const RunResult* run : runs) {
    waits.merge(run->locks[lock].waits);
    cut_off.merge(run->locks[lock].cut_off);
  }
  if (cut_off.max() == 0) return {};
  const auto add = [&](const char* metric) {
    summary.lower_bounds.push_back(name_of_lock_metric(summary.locks[lock].name, metric));
    if (lock == 0) summary.lower_bounds.emplace_back(metric);
    return summary.lower_bounds.back();
  };
  std::vector<std::string> percentiles;
  for (const auto& [metric, fraction] : {std::pair{"wait_p50_ns", 0.5}, {"wait_p99_ns", 0.99}}) {
    if (static_cast<double>(quantile_allowing_for_cuts(waits, cut_off, fraction)) >
        tolerance * static_cast<double>(waits.quantile(fraction)))
      percentiles.push_back(add(metric));
  }
  if (cut_off.max() == waits.max()) add("wait_max_ns");
  return percentiles;
}

void note_cut_off_waits(Summary& summary, const Runs& runs) {
  std::vector<std::string> percentiles;
  for (std::size_t lock = 0; lock < summary.locks.size(); ++lock)
    std::ranges::move(add_lower_bounds(summary, runs, lock), std::back_inserter(percentiles));
  if (percentiles.empty()) return;
  summary.notes.push_back(
      {cut_off_note,
       fmt::format("waits that were still open when the window ended leave only a lower bound for {}. "
                   "Lengthen `duration`.",
                   fmt::join(percentiles, ", "))});
}

}  // namespace

bool is_window_short(const Point& point, const Runs& runs) {
  if (point.shared.duration == 0 || point.shared.iterations > 0) return false;
  const double each = operations_of_each_thread(point, runs);
  return each < fewest_operations || (each < enough_operations && finish_in_bunches(runs));
}

void add_notes(Summary& summary, const Point& point, const Runs& runs) {
  if (is_window_short(point, runs)) {
    note_short_window(summary, point, runs);
  } else {
    note_imprecision(summary, point);
    if (point.shared.iterations == 0) note_rare_roles(summary, runs);
  }
  note_starvation(summary, point, runs);
  note_cut_off_waits(summary, runs);
}

}  // namespace spinlab
