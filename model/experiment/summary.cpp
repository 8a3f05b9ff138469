#include "experiment/summary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "experiment/profile.h"
#include "experiment/window.h"

namespace spinlab {
namespace {

LockSummary summarise_lock(const Runs& runs, std::size_t lock, double ops, double busy_time) {
  const auto sum = [&](auto member) {
    return total(runs, [&](const RunResult& run) { return run.locks[lock].*member; });
  };
  LockSummary summary;
  const Histogram waits = merged(runs, [&](const RunResult& run) { return run.locks[lock].waits; });
  double preemptions = 0;
  for (const RunResult* run : runs) {
    for (int cause = 0; cause < preemption_cause_count; ++cause) {
      summary.holder_preemptions[cause] += run->locks[lock].holder_preemptions[cause];
      preemptions += static_cast<double>(run->locks[lock].holder_preemptions[cause]);
    }
  }
  summary.waits = coarse_counts(waits);
  Metrics& metrics = summary.metrics;
  metrics.acquisitions = sum(&LockResult::acquisitions);
  metrics.wait_p50_ns = quantile_ns(waits, 0.5);
  metrics.wait_p99_ns = quantile_ns(waits, 0.99);
  metrics.wait_max_ns = ns_unless_empty(waits, static_cast<double>(waits.max()));
  metrics.cut_off_waits = sum(&LockResult::cut_off_waits);
  metrics.hold_mean_ns = ratio(sum(&LockResult::hold_time), sum(&LockResult::holds) * nanosecond);
  metrics.spin_share = ratio(sum(&LockResult::spin_time), busy_time);
  metrics.holder_preemptions_per_op = ratio(preemptions, ops);
  metrics.sleeps_per_op = ratio(sum(&LockResult::sleeps), ops);
  return summary;
}

void add_locks(Summary& summary, const Program& program, const Runs& runs) {
  Metrics& metrics = summary.metrics;
  const double busy_time = total(runs, [](const RunResult& run) {
    return std::accumulate(run.cpu_time.begin(), run.cpu_time.begin() + busy_activity_count, 0.0);
  });
  metrics.spin_share = metrics.sleeps_per_op = metrics.holder_preemptions_per_op = 0;
  for (std::size_t lock = 0; lock < program.locks.size(); ++lock) {
    LockSummary& own = summary.locks.emplace_back(summarise_lock(runs, lock, metrics.ops, busy_time));
    own.name = program.locks[lock].name;
    if (lock == 0) {
      for (const MetricInfo& metric : metric_table()) {
        if (metric.of_lock) metrics.*metric.member = own.metrics.*metric.member;
      }
    } else {
      metrics.spin_share += own.metrics.spin_share;
      metrics.sleeps_per_op += own.metrics.sleeps_per_op;
    }
  }
}

// A window in which nothing finished shows only that an operation takes longer than that.
double known_rate_of(const Runs& runs) {
  const double rate = rate_of(runs);
  return rate > 0 ? rate : no_value;
}

void add_operations(Metrics& metrics, const Runs& runs) {
  Sample fairness;
  const Histogram latency = merged(runs, &RunResult::op_latency);
  for (const RunResult* run : runs) {
    if (run->ops > 0) fairness.push_back(jain_index(run->ops_by_thread));
  }
  metrics.ops_per_s = known_rate_of(runs);
  if (!std::isnan(metrics.ops_per_s)) metrics.ops_per_s_ci95 = ci95_of_rate(runs);
  metrics.ops = total(runs, &RunResult::ops);
  metrics.requests = total(runs, &RunResult::requests);
  metrics.simulated_s = total(runs, &RunResult::window) / second;
  metrics.window_s = metrics.simulated_s / static_cast<double>(runs.size());
  metrics.requests_per_op = ratio(metrics.requests, metrics.ops);
  metrics.preemptions_per_op = ratio(total(runs, &RunResult::preemptions), metrics.ops);
  metrics.failed_exclusives_per_op = ratio(total(runs, &RunResult::failed_exclusives), metrics.ops);
  metrics.op_latency_mean_ns = ns_unless_empty(latency, latency.mean());
  metrics.op_latency_stddev_ns = ns_unless_empty(latency, latency.standard_deviation());
  metrics.op_latency_p99_ns = quantile_ns(latency, 0.99);
  metrics.fairness = mean_of(fairness);
}

Regime regime_of(const Point& point, std::span<const RunResult> results) {
  std::vector<Course> courses;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const RunResult& run = results[i];
    courses.push_back(
        {point.replicas[i].start, static_cast<double>(run.ops), static_cast<double>(run.window) / second});
    // Threads that finish their `iterations`, and a partial last slice, would both look like drift.
    if (point.shared.iterations == 0 && run.timeline_step > 0) {
      courses.back().timeline.assign(
          run.timeline.begin(),
          run.timeline.begin() +
              std::min<std::int64_t>(std::ssize(run.timeline), run.window / run.timeline_step));
      if (point.shared.kernel.cpu_quota > 0)
        courses.back().slices_in_period =
            static_cast<double>(point.shared.kernel.cpu_period) / static_cast<double>(run.timeline_step);
    }
  }
  return judge_regime(courses);
}

struct JudgedRuns {
  Regime regime = Regime::steady;
  Runs calm;
  Runs stampede;
  Runs counted;  // those that give the metrics
};

JudgedRuns judge(const Point& point, std::span<const RunResult> results) {
  JudgedRuns runs{regime_of(point, results)};
  for (std::size_t i = 0; i < results.size(); ++i) {
    runs.counted.push_back(&results[i]);
    (point.replicas[i].start == Start::calm ? runs.calm : runs.stampede).push_back(&results[i]);
  }
  if (runs.regime == Regime::bistable)
    runs.counted = rate_of(runs.calm) < rate_of(runs.stampede) ? runs.calm : runs.stampede;
  return runs;
}

bool all_ran(std::span<const RunResult> results) {
  return std::ranges::all_of(results, [](const RunResult& run) { return run.status == RunStatus::ok; });
}

ReplicaSummary summarise_replica(const Replica& replica, const Program& program, const RunResult& run) {
  Summary alone;
  add_operations(alone.metrics, {&run});
  add_locks(alone, program, {&run});
  ReplicaSummary summary{.number = replica.number, .timeline = timeline_of(run, replica.start)};
  for (const MetricInfo& metric : metric_table()) {
    if (metric.of_replica) summary.metrics.*metric.member = alone.metrics.*metric.member;
  }
  return summary;
}

// Results must not depend on where the files were, so "file:line" becomes a line of the part's code.
std::string without_paths(std::string reason, const Program& program) {
  for (const SourceText& source : program.sources) {
    for (int line = static_cast<int>(source.lines.size()); line > 0; --line) {
      const std::string place = source.file + ":" + std::to_string(source.first_line + line - 1);
      for (std::size_t at = reason.find(place); at != std::string::npos; at = reason.find(place, at + 1)) {
        const char next = reason[at + place.size()];
        if (next < '0' || next > '9')
          reason.replace(at, place.size(), source.name + ", code line " + std::to_string(line));
      }
    }
  }
  return reason;
}

}  // namespace

const char* name_of(RunStatus status) {
  constexpr std::array names{"ok", "broken", "broken", "panic", "unsupported"};
  return names[static_cast<int>(status)];
}

const char* name_of(Start start) {
  return start == Start::calm ? "calm" : "stampede";
}

bool Summary::is_lower_bound(const std::string& metric) const {
  return std::ranges::count(lower_bounds, metric) > 0;
}

bool Summary::has_short_window() const {
  return std::ranges::any_of(notes, [](const PointNote& note) {
    return note.kind == short_window_note || note.kind == no_operations_note;
  });
}

bool Summary::is_drifting() const {
  return regime == Regime::unsettled && !has_short_window();
}

Start Summary::slower_start() const {
  const bool is_stampede = std::isnan(metrics.ops_per_s) ? std::isnan(metrics.ops_per_s_stampede)
                                                         : metrics.ops_per_s == metrics.ops_per_s_stampede;
  return is_stampede ? Start::stampede : Start::calm;
}

Summary summarise(const Point& point, std::span<const RunResult> results) {
  Summary summary{.index = point.index, .params = point.params, .digest = point.digest};
  auto failed = std::ranges::find_if(results, is_final, &RunResult::status);
  if (failed == results.end()) failed = std::ranges::find(results, RunStatus::panic, &RunResult::status);
  if (failed != results.end()) {
    summary.status = failed->status;
    summary.reason = without_paths(failed->reason, *point.shared.program);
    summary.details = failed->reason + (failed->details.empty() ? "" : "\n") + failed->details;
    summary.failed_replica = point.replicas[failed - results.begin()].number;
    return summary;
  }

  const Program& program = *point.shared.program;
  const auto [regime, calm, stampede, runs] = judge(point, results);
  summary.regime = regime;
  add_operations(summary.metrics, runs);
  summary.metrics.ops_per_s_calm = known_rate_of(calm);
  summary.metrics.ops_per_s_stampede = known_rate_of(stampede);
  add_locks(summary, program, runs);
  summary.own_metrics = own_metrics_of(program, runs);
  summary.profile = profile_of(point.shared, runs);
  if (!calm.empty()) summary.profile.timelines.push_back(timeline_of(*calm[0], Start::calm));
  if (!stampede.empty()) summary.profile.timelines.push_back(timeline_of(*stampede[0], Start::stampede));
  for (std::size_t i = 0; i < results.size(); ++i)
    summary.replicas.push_back(summarise_replica(point.replicas[i], program, results[i]));
  add_notes(summary, point, runs);
  summary.rate_shares = rate_shares(program, runs);
  if (!summary.has_short_window()) add_rate_band(summary.metrics, point, summary.rate_shares);
  return summary;
}

bool needs_more_replicas(const Point& point, std::span<const RunResult> results) {
  if (!all_ran(results)) return false;
  const Runs runs = judge(point, results).counted;
  return !is_window_short(point, runs) && ci95_of_rate(runs) / rate_of(runs) > point.precision;
}

Picoseconds window_to_retry(const Point& point, std::span<const RunResult> results) {
  return point.max_duration > 0 && all_ran(results) ? longer_window(point, judge(point, results).counted) : 0;
}

void compare_with_baseline(Summary& point, const Summary& baseline) {
  point.baseline_has_short_window = baseline.has_short_window();
  Metrics& metrics = point.metrics;
  const Metrics& base = baseline.metrics;
  metrics.speedup = ratio(metrics.ops_per_s, base.ops_per_s);
  metrics.speedup_ci95 =
      ci95_of_ratio(metrics.speedup, metrics.ops_per_s_ci95, base.ops_per_s, base.ops_per_s_ci95);
  if (point.index == baseline.index && !std::isnan(metrics.speedup)) metrics.speedup_ci95 = 0;
  add_speedup_band(metrics, base, point.index == baseline.index);
}

}  // namespace spinlab
