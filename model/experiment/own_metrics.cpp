#include <string>

#include "engine/transformed.h"
#include "experiment/profile.h"

namespace spinlab {
namespace {

using Figures = std::vector<std::pair<const char*, double>>;

double seconds_of(const Runs& runs) {
  return total(runs, &RunResult::window) / second;
}

Figures role_figures(const Runs& runs, std::size_t role) {
  const Histogram latency = merged(runs, [&](const RunResult& run) { return run.roles[role]; });
  const auto ops = static_cast<double>(latency.count());
  const Sample rates = transformed(runs, [&](const RunResult* run) {
    return ratio(static_cast<double>(run->roles[role].count()) * second, static_cast<double>(run->window));
  });
  const double threads = threads_in_role(runs, role);
  const bool is_unknown = ops == 0 && (threads > 0 || total(runs, &RunResult::ops) == 0);
  return {{"ops_per_s", is_unknown ? no_value : ratio(ops, seconds_of(runs))},
          {"ops_per_s_ci95", is_unknown ? no_value : ci95_of(rates)},
          {"ops", ops},
          {"threads", ratio(threads, static_cast<double>(runs.size()))},
          {"op_latency_mean_ns", ns_unless_empty(latency, latency.mean())},
          {"op_latency_p99_ns", quantile_ns(latency, 0.99)},
          {"op_latency_max_ns", ns_unless_empty(latency, static_cast<double>(latency.max()))}};
}

Figures counter_figures(const Runs& runs, std::size_t counter) {
  const double sum = total(runs, [&](const RunResult& run) { return run.counters[counter]; });
  return {{"total", sum},
          {"per_op", ratio(sum, total(runs, &RunResult::ops))},
          {"per_s", ratio(sum, seconds_of(runs))}};
}

Figures timer_figures(const Runs& runs, std::size_t timer) {
  const Histogram times = merged(runs, [&](const RunResult& run) { return run.timers[timer]; });
  return {{"count", static_cast<double>(times.count())},
          {"mean_ns", ns_unless_empty(times, times.mean())},
          {"p50_ns", quantile_ns(times, 0.5)},
          {"p99_ns", quantile_ns(times, 0.99)},
          {"max_ns", ns_unless_empty(times, static_cast<double>(times.max()))}};
}

}  // namespace

std::vector<OwnMetric> own_metrics_of(const Program& program, const Runs& runs) {
  std::vector<OwnMetric> metrics;
  const auto add = [&](const char* group, const std::vector<std::string>& names, const auto& figures) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      for (const auto& [metric, value] : figures(runs, i))
        metrics.push_back({group, names[i], metric, value});
    }
  };
  add("roles", program.roles, role_figures);
  add("counters", program.counters, counter_figures);
  add("timers", program.timers, timer_figures);
  return metrics;
}

}  // namespace spinlab
