#include "report/results/point_json.h"

#include <cmath>

#include "experiment/document.h"

namespace spinlab {

Json json_of_figure(double value) {
  if (std::isnan(value)) return nullptr;
  const bool is_whole =
      std::abs(value) < 0x1p53 && value == static_cast<double>(static_cast<std::int64_t>(value));
  return is_whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json json_of_params(const std::vector<PointParam>& params) {
  Json json = Json::object();
  for (const PointParam& param : params) {
    const bool is_absent = param.text.empty() && param.key != case_key;
    json[param.key] = !param.literal.empty() ? Json::parse(param.literal)
                      : is_absent            ? Json()
                                             : Json(param.text);
  }
  return json;
}

Json json_of_locks(const Summary& point) {
  Json json = Json::object();
  for (const LockSummary& lock : point.locks) {
    for (const MetricInfo& metric : metric_table()) {
      if (metric.of_lock) json[lock.name][metric.name] = json_of_figure(lock.metrics.*metric.member);
    }
  }
  return json;
}

Json json_of_point(const Summary& point, const std::vector<MetricInfo>& metrics) {
  const bool is_ok = point.status == RunStatus::ok;
  Json json{{"params", json_of_params(point.params)}, {"status", name_of(point.status)}};
  if (!is_ok) json["reason"] = point.reason;
  json["metrics"]["regime"] = is_ok ? Json(name_of(point.regime)) : Json();
  for (const MetricInfo& metric : metrics)
    json["metrics"][metric.name] = json_of_figure(point.metrics.*metric.member);
  json["locks"] = json_of_locks(point);
  return json;
}

}  // namespace spinlab
