#include "experiment/own_metrics.h"

#include <algorithm>
#include <string>

namespace spinlab {
namespace {

class OwnMetrics {
 public:
  explicit OwnMetrics(const Runs& runs)
      : runs_(runs),
        ops_(total(runs, [](const RunResult& run) { return run.ops; })),
        seconds_(total(runs, [](const RunResult& run) { return run.window; }) / second) {}

  std::vector<OwnMetric> metrics;

  void add_role(const std::string& name, std::size_t role) {
    const auto add = [&](const char* metric, double value) {
      metrics.push_back({"roles", name, metric, value});
    };
    const Histogram latency = merged(&RunResult::roles, role);
    Sample rates;
    for (const RunResult* run : runs_)
      rates.push_back(
          ratio(static_cast<double>(run->roles[role].count()) * second, static_cast<double>(run->window)));
    const double threads = total(runs_, [&](const RunResult& run) {
      return std::ranges::count(run.role_by_thread, static_cast<int>(role));
    });
    const bool is_unknown = latency.count() == 0 && (threads > 0 || ops_ == 0);
    add("ops_per_s", is_unknown ? no_value : ratio(static_cast<double>(latency.count()), seconds_));
    add("ops_per_s_ci95", is_unknown ? no_value : ci95_of(rates));
    add("ops", static_cast<double>(latency.count()));
    add("threads", ratio(threads, static_cast<double>(runs_.size())));
    add("op_latency_mean_ns", ns_unless_empty(latency, latency.mean()));
    add("op_latency_p99_ns", quantile_ns(latency, 0.99));
    add("op_latency_max_ns", ns_unless_empty(latency, static_cast<double>(latency.max())));
  }

  void add_counter(const std::string& name, std::size_t counter) {
    const auto add = [&](const char* metric, double value) {
      metrics.push_back({"counters", name, metric, value});
    };
    const double sum = total(runs_, [&](const RunResult& run) { return run.counters[counter]; });
    add("total", sum);
    add("per_op", ratio(sum, ops_));
    add("per_s", ratio(sum, seconds_));
  }

  void add_timer(const std::string& name, std::size_t timer) {
    const auto add = [&](const char* metric, double value) {
      metrics.push_back({"timers", name, metric, value});
    };
    const Histogram times = merged(&RunResult::timers, timer);
    add("count", static_cast<double>(times.count()));
    add("mean_ns", ns_unless_empty(times, times.mean()));
    add("p50_ns", quantile_ns(times, 0.5));
    add("p99_ns", quantile_ns(times, 0.99));
    add("max_ns", ns_unless_empty(times, static_cast<double>(times.max())));
  }

 private:
  [[nodiscard]] Histogram merged(std::vector<Histogram> RunResult::* group, std::size_t index) const {
    Histogram all;
    for (const RunResult* run : runs_) all.merge((run->*group)[index]);
    return all;
  }

  const Runs& runs_;
  double ops_;
  double seconds_;
};

}  // namespace

std::vector<OwnMetric> own_metrics_of(const Program& program, const Runs& runs) {
  OwnMetrics own(runs);
  for (std::size_t i = 0; i < program.roles.size(); ++i) own.add_role(program.roles[i], i);
  for (std::size_t i = 0; i < program.counters.size(); ++i) own.add_counter(program.counters[i], i);
  for (std::size_t i = 0; i < program.timers.size(); ++i) own.add_timer(program.timers[i], i);
  return std::move(own.metrics);
}

}  // namespace spinlab
