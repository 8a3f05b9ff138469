#include "experiment/metrics.h"

#include <algorithm>

namespace spinlab {

const MetricInfo& metric_info(double Metrics::* metric) {
  return *std::ranges::find(metric_table(), metric, &MetricInfo::member);
}

MetricUnit metric_unit(std::string_view metric) {
  const std::string_view last_word = metric.substr(metric.rfind('.') + 1);
  for (const MetricInfo& info : metric_table()) {
    if (last_word == info.name) return info.unit;
  }
  return last_word.ends_with("_ns") ? MetricUnit::nanoseconds : MetricUnit::number;
}

std::string name_of_lock_metric(const std::string& lock, const std::string& metric) {
  return "locks." + lock + "." + metric;
}

}  // namespace spinlab
