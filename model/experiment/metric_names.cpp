#include "experiment/metric_names.h"

#include "experiment/profile.h"

namespace spinlab {

double metric_named(const Summary& point, const std::string& name) {
  for (const MetricInfo& metric : metric_table()) {
    if (metric.of_point && name == metric.name) return point.metrics.*metric.member;
    if (!metric.of_lock || !name.ends_with(metric.name)) continue;
    for (const LockSummary& lock : point.locks) {
      if (name == name_of_lock_metric(lock.name, metric.name)) return lock.metrics.*metric.member;
    }
  }
  for (const OwnMetric& metric : point.own_metrics) {
    if (name == metric.full_name()) return metric.value;
  }
  return no_value;
}

std::vector<std::string> metric_names(const Program& program) {
  std::vector<std::string> names;
  for (const MetricInfo& metric : metric_table()) {
    if (metric.of_point) names.emplace_back(metric.name);
  }
  for (const auto& lock : program.locks) {
    for (const MetricInfo& metric : metric_table()) {
      if (metric.of_lock) names.push_back(name_of_lock_metric(lock.name, metric.name));
    }
  }
  for (const OwnMetric& metric : own_metrics_of(program, {})) names.push_back(metric.full_name());
  return names;
}

}  // namespace spinlab
