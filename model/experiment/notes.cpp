#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "experiment/profile.h"
#include "experiment/window.h"
#include "settings/units.h"

namespace spinlab {
namespace {

// With fewer operations for each thread, a miscount could hide the 10% drift that makes a point unsettled.
constexpr double enough_to_be_steady = 10;

// Every replica miscounts alike, so their spread does not show it.
void widen_by_one_operation_each(Metrics& metrics, const Point& point) {
  const double one_each = static_cast<double>(point.shared.pinned_to.size()) * second /
                          static_cast<double>(point.shared.duration);
  if (metrics.ops > 0) metrics.ops_per_s_ci95 = std::fmax(metrics.ops_per_s_ci95, one_each);
}

const char* remedy(const Point& point) {
  return point.max_duration > 0 ? "It can grow no further, so set a longer `duration`."
                                : "Lengthen `duration`.";
}

void note_short_window(Summary& summary, const Point& point, const Runs& runs) {
  Metrics& metrics = summary.metrics;
  const std::string window = format_time(point.shared.duration);
  if (metrics.ops == 0) {
    summary.notes.push_back(
        {no_operations_note, fmt::format("no operation finished in the {} window, so the rate is unknown. {}",
                                         window, remedy(point))});
  } else {
    summary.notes.push_back(
        {short_window_note, fmt::format("the {} window is too short: on average it holds only {:.2g} of each "
                                        "thread's operations. {}",
                                        window, operations_of_each_thread(point, runs), remedy(point))});
  }
  if (summary.regime == Regime::steady && operations_of_each_thread(point, runs) < enough_to_be_steady)
    summary.regime = Regime::unsettled;
  if (finish_in_bunches(point, runs)) widen_by_one_operation_each(metrics, point);
}

void note_imprecision(Summary& summary, const Point& point, const Runs& runs) {
  if (point.precision == 0) return;
  const bool needs_time = is_miscounted(point, runs);
  if (needs_time) widen_by_one_operation_each(summary.metrics, point);
  const double reached = summary.metrics.ops_per_s_ci95 / summary.metrics.ops_per_s;
  if (reached <= point.precision) return;
  summary.notes.push_back(
      {"imprecise", fmt::format("after {} replicas the interval is {}, and `precision` asks for {:.3g}%. {}",
                                summary.replicas.size(),
                                std::isnan(reached) ? "unknown" : fmt::format("{:.3g}%", 100 * reached),
                                100 * point.precision,
                                needs_time ? remedy(point) : "Raise `replicas`, or lengthen `duration`.")});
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
  const Histogram waits = merged(runs, [&](const RunResult& run) { return run.locks[lock].waits; });
  const Histogram cut_off = merged(runs, [&](const RunResult& run) { return run.locks[lock].cut_off; });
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

void add_notes(Summary& summary, const Point& point, const Runs& runs) {
  if (is_window_short(point, runs)) {
    note_short_window(summary, point, runs);
  } else if (point.shared.iterations == 0) {
    note_rare_roles(summary, runs);
  }
  note_imprecision(summary, point, runs);
  note_starvation(summary, point, runs);
  note_cut_off_waits(summary, runs);
}

}  // namespace spinlab
