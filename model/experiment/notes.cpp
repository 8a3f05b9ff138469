#include "experiment/notes.h"

#include <fmt/format.h>

#include <algorithm>

#include "settings/units.h"

namespace spinlab {
namespace {

// A thread's count is off by up to one, so with more operations than this the error is about 3% at most.
constexpr double enough_operations = 30;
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
        {short_window_note,
         fmt::format("the {} window is too short: a thread finished only {:.2g} operations "
                     "in it on average. Lengthen `duration`.",
                     window, operations_of_each_thread(point, runs))});
  }
  if (summary.regime == Regime::steady) summary.regime = Regime::unsettled;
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
       fmt::format("after {} replicas the interval is {:.2g}%, and `precision` asks for {:.2g}%. "
                   "Raise `replicas`, or lengthen `duration`.",
                   summary.replicas.size(), 100 * reached, 100 * point.precision)});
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
  }
}

}  // namespace spinlab
