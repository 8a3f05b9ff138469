#pragma once

#include <array>
#include <limits>
#include <string>
#include <string_view>

namespace spinlab {

// The value of a metric that a point does not have. Results print it as null.
inline constexpr double no_value = std::numeric_limits<double>::quiet_NaN();

enum class MetricUnit { number, count, ratio, share, index, nanoseconds, seconds };

// Every metric, in the order of results: its name, its label, its unit, and whether a point, each of its
// locks and each of its replicas has one. summary.cpp computes them, and docs/experiments.md defines them.
// clang-format off
#define SPINLAB_METRICS(METRIC) \
  METRIC(ops_per_s,                 "ops/s",                number,      1, 0, 1) \
  METRIC(ops_per_s_ci95,            "+-95%",                number,      1, 0, 0) \
  METRIC(ops_per_s_low,             "ops/s, band from",     number,      1, 0, 0) \
  METRIC(ops_per_s_high,            "ops/s, band to",       number,      1, 0, 0) \
  METRIC(speedup,                   "speedup",              ratio,       1, 0, 0) \
  METRIC(speedup_ci95,              "+-95%",                ratio,       1, 0, 0) \
  METRIC(speedup_low,               "speedup, band from",   ratio,       1, 0, 0) \
  METRIC(speedup_high,              "speedup, band to",     ratio,       1, 0, 0) \
  METRIC(ops_per_s_calm,            "ops/s, calm start",    number,      1, 0, 0) \
  METRIC(ops_per_s_stampede,        "ops/s, stampede",      number,      1, 0, 0) \
  METRIC(ops,                       "operations",           count,       1, 0, 1) \
  METRIC(requests,                  "requests",             count,       1, 0, 0) \
  METRIC(simulated_s,               "simulated time",       seconds,     1, 0, 0) \
  METRIC(window_s,                  "window",               seconds,     1, 0, 0) \
  METRIC(requests_per_op,           "requests/op",          number,      1, 0, 1) \
  METRIC(failed_exclusives_per_op,  "failed exclusives/op", number,      1, 0, 0) \
  METRIC(op_latency_mean_ns,        "latency",              nanoseconds, 1, 0, 1) \
  METRIC(op_latency_stddev_ns,      "latency stddev",       nanoseconds, 1, 0, 0) \
  METRIC(op_latency_p99_ns,         "latency p99",          nanoseconds, 1, 0, 0) \
  METRIC(acquisitions,              "acquisitions",         count,       0, 1, 0) \
  METRIC(wait_p50_ns,               "wait median",          nanoseconds, 1, 1, 0) \
  METRIC(wait_p99_ns,               "wait p99",             nanoseconds, 1, 1, 1) \
  METRIC(wait_max_ns,               "longest wait",         nanoseconds, 1, 1, 0) \
  METRIC(cut_off_waits,             "cut-off waits",        count,       1, 1, 0) \
  METRIC(hold_mean_ns,              "hold",                 nanoseconds, 1, 1, 1) \
  METRIC(fairness,                  "fairness",             index,       1, 0, 1) \
  METRIC(spin_share,                "spinning",             share,       1, 1, 1) \
  METRIC(holder_preemptions_per_op, "preempted/op",         number,      1, 1, 1) \
  METRIC(sleeps_per_op,             "sleeps/op",            number,      1, 1, 0) \
  METRIC(preemptions_per_op,        "all preemptions/op",   number,      1, 0, 0)
// clang-format on

// A point's waits and holds are those of its primary lock.
struct Metrics {
#define SPINLAB_MEMBER(name, ...) double name = no_value;  // NOLINT(bugprone-macro-parentheses)
  SPINLAB_METRICS(SPINLAB_MEMBER)
#undef SPINLAB_MEMBER
};

struct MetricInfo {
  const char* name;
  double Metrics::* member;
  const char* label;
  MetricUnit unit;
  bool of_point;
  bool of_lock;
  bool of_replica;
};

inline const auto& metric_table() {
#define SPINLAB_INFO(name, label, unit, point, lock, replica) \
  MetricInfo{#name, &Metrics::name, label, MetricUnit::unit, (point) != 0, (lock) != 0, (replica) != 0},
  static constexpr std::array table{SPINLAB_METRICS(SPINLAB_INFO)};
#undef SPINLAB_INFO
  return table;
}

const MetricInfo& metric_info(double Metrics::* metric);

// These take any name that metric_named does, such as "locks.table.wait_p99_ns" or "timers.commit.mean_ns".
MetricUnit metric_unit(std::string_view metric);
// Whether it compares a point with its baseline.
inline bool needs_baseline(std::string_view metric) {
  return metric.starts_with("speedup");
}

// "locks.table.wait_p99_ns"
std::string name_of_lock_metric(const std::string& lock, const std::string& metric);

}  // namespace spinlab
