#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands/search/search_request.h"
#include "experiment/metric_names.h"
#include "numerics/portable_math.h"

namespace spinlab {

double MetricTest::value_at(const Summary& point) const {
  if (point.status == RunStatus::ok) return metric_named(point, metric);
  const bool has_stopped = point.status == RunStatus::broken || point.status == RunStatus::panic;
  return has_stopped && (metric == "ops_per_s" || metric == "speedup") ? 0 : no_value;
}

bool MetricTest::holds_at(const Summary& point) const {
  const double value = value_at(point);
  switch (relation) {
    case Relation::less: return value < figure;
    case Relation::at_most: return value <= figure;
    case Relation::more: return value > figure;
    case Relation::at_least: return value >= figure;
    case Relation::equal: return value == figure;
    case Relation::unstated: break;
  }
  return !std::isnan(value);
}

double MetricTest::excess_at(const Summary& point) const {
  constexpr double least_ratio = 1e-9;
  const double value = value_at(point);
  if (std::isnan(value) || figure == 0) return value;
  return natural_log(std::max(value / figure, least_ratio));
}

std::string MetricTest::miss_at(const Summary& point) const {
  const double value = value_at(point);
  const std::string figure_text = value >= 100 ? fmt::format("{:.0f}", value) : fmt::format("{:.3g}", value);
  return fmt::format("{}{} is {}, against {}", at_point(point), metric, figure_text, text);
}

std::string at_point(const Summary& point) {
  return point.params.empty() ? "" : "at " + label_of(point.params) + ", ";
}

}  // namespace spinlab
