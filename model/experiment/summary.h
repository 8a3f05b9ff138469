#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "experiment/band.h"
#include "experiment/metrics.h"
#include "experiment/point.h"
#include "experiment/statistics.h"
#include "simulation/run_result.h"

namespace spinlab {

// One metric of a role, counter or timer that the program names.
struct OwnMetric {
  std::string group;  // "roles", "counters" or "timers"
  std::string name;
  std::string metric;
  double value = no_value;

  [[nodiscard]] std::string full_name() const { return group + "." + name + "." + metric; }
};

struct LockSummary {
  std::string name;
  Metrics metrics;                                                         // those that are `of_lock`
  std::array<std::uint64_t, preemption_cause_count> holder_preemptions{};  // by SwitchCause
  // waits[i] counts those from 2^(i-1) ns up to 2^i ns, and waits[0] those under 1 ns.
  std::vector<std::uint64_t> waits;
};

struct Timeline {
  Start start = Start::calm;
  Picoseconds step = 0;
  std::vector<std::uint64_t> ops;  // in each step
};

struct ReplicaSummary {
  int number = 0;
  Metrics metrics;  // those that are `of_replica`
  Timeline timeline;
};

// A reason not to take a point's figures at face value.
struct PointNote {
  std::string kind;  // docs/experiments.md lists them
  std::string text;
};

inline constexpr const char* no_operations_note = "no-operations";
inline constexpr const char* short_window_note = "short-window";
inline constexpr const char* cut_off_note = "cut-off";

struct HotLine {
  std::string name;  // of the words on it
  std::uint64_t requests = 0;
  double wait_s = 0;
};

struct SourceTime {
  int source = 0;  // as in SourceLine, for the point's program
  int line = 0;
  double seconds = 0;
};

// Why the metrics are what they are. Times are totals over the replicas that the metrics come from.
struct Profile {
  std::array<double, activity_count> cpu_s{};  // by Activity, of at most one CPU for each thread
  std::vector<Timeline> timelines;             // of the first replica of each start
  std::vector<HotLine> hottest_lines;          // the longest waited for first
  std::vector<SourceTime> source_times;        // in order of source and line
};

// All that is kept of a point's runs.
struct Summary {
  std::size_t index = 0;
  std::vector<PointParam> params;

  RunStatus status = RunStatus::ok;
  std::string reason;   // one line, which names no file
  std::string details;  // for the terminal: the reason with its file and line, and what led to it
  int failed_replica = 0;

  // The rest is empty unless the status is `ok`.
  Regime regime = Regime::steady;
  Metrics metrics;
  std::vector<LockSummary> locks;
  Profile profile;
  std::vector<OwnMetric> own_metrics;
  std::vector<ReplicaSummary> replicas;
  std::vector<PointNote> notes;
  std::vector<std::string> lower_bounds;  // the metrics whose true value is higher, as for metric_named

  std::string digest;  // as in Point

  RateShares rate_shares{};                // for the fit of the band; a store does not keep them
  bool baseline_has_short_window = false;  // from compare_with_baseline

  // Whether the window held too few operations for the figures to be measurements.
  [[nodiscard]] bool has_short_window() const;
  [[nodiscard]] bool is_lower_bound(const std::string& metric) const;
  // A short window can make a point unsettled too, and then has a note of its own.
  [[nodiscard]] bool is_drifting() const;
  // Of a bistable point: the start whose replicas give the metrics.
  [[nodiscard]] Start slower_start() const;
};

// As results spell it; a program's error is `broken`.
const char* name_of(RunStatus status);
const char* name_of(Start start);

// `results` are those of the first of point.replicas, in order.
Summary summarise(const Point& point, std::span<const RunResult> results);

// Whether more replicas would bring the interval towards the point's `precision`, which these have not met.
bool needs_more_replicas(const Point& point, std::span<const RunResult> results);

// The `duration` with which the point must run again to measure its rate, or 0 if these runs will do.
Picoseconds window_to_retry(const Point& point, std::span<const RunResult> results);

// Whether no other replica could change the point's status. After a panic, one could still break the lock.
inline bool is_final(RunStatus status) {
  return status != RunStatus::ok && status != RunStatus::panic;
}

// Fills in `speedup`, its interval and its band.
void compare_with_baseline(Summary& point, const Summary& baseline);

}  // namespace spinlab
