#include "output/point_json.h"

#include <cmath>

#include "engine/transformed.h"
#include "experiment/document.h"
#include "experiment/input/yaml.h"
#include "output/page/page.h"
#include "settings/units.h"

namespace spinlab {
namespace {

Json json_of_replica(const ReplicaSummary& replica) {
  Json json{{"replica", replica.number}, {"start", name_of(replica.timeline.start)}};
  for (const MetricInfo& metric : metric_table()) {
    if (metric.of_replica) json[metric.name] = json_of_figure(replica.metrics.*metric.member);
  }
  json["series"] = {{"step_ns", json_of_figure(in_ns(replica.timeline.step))}, {"ops", replica.timeline.ops}};
  return json;
}

Json json_of_node(const Node& node, bool is_prose) {
  if (node.is_scalar()) return is_prose ? Json(node.text()) : json_of_scalar(node.text());
  if (node.is_list())
    return transformed(node.items(), [&](const Node& item) { return json_of_node(item, is_prose); });
  Json json = Json::object();
  for (const auto& [key, value, place] : node.entries())
    json[key] = json_of_node(value, is_prose || holds_prose(key) || key == case_key);
  return json;
}

}  // namespace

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

Json json_of_notes(const Summary& point) {
  return transformed(point.notes,
                     [](const PointNote& note) { return Json{{"kind", note.kind}, {"text", note.text}}; });
}

Json json_heading(const Experiment& experiment, std::string_view model) {
  return {{"format", file_format},
          {"version", release_version()},
          {"model", model},
          {"warnings", experiment.likely_mistakes()}};
}

Json json_of_point(const Summary& point, const std::vector<MetricInfo>& metrics) {
  const bool is_ok = point.status == RunStatus::ok;
  Json json{{"params", json_of_params(point.params)}, {"status", name_of(point.status)}};
  if (!is_ok) json["reason"] = point.reason;
  json["metrics"]["regime"] = is_ok ? Json(name_of(point.regime)) : Json();
  for (const MetricInfo& metric : metrics)
    json["metrics"][metric.name] = json_of_figure(point.metrics.*metric.member);
  json["locks"] = json_of_locks(point);
  for (const OwnMetric& metric : point.own_metrics)
    json[metric.group][metric.name][metric.metric] = json_of_figure(metric.value);
  json["notes"] = json_of_notes(point);
  json["lower_bounds"] = point.lower_bounds;
  json["replicas"] = transformed(point.replicas, json_of_replica);
  return json;
}

std::vector<MetricInfo> point_metrics(const Experiment& experiment) {
  std::vector<MetricInfo> metrics(metric_table().begin(), metric_table().end());
  std::erase_if(metrics, [&](const MetricInfo& metric) {
    return !metric.of_point || (needs_baseline(metric.name) && !experiment.has_baseline());
  });
  return metrics;
}

Json json_of_spread(const FigureSpread& spread) {
  return {{"nominal", json_of_figure(spread.nominal)},
          {"low", json_of_figure(spread.low)},
          {"high", json_of_figure(spread.high)}};
}

Json json_of_scalar(const std::string& text) {
  if (text == "true" || text == "false") return text == "true";
  if (!as_real(text)) return text;
  Json number = Json::parse(text, nullptr, false);
  return number.is_number() && number.dump() == text ? number : Json(text);
}

Json json_of_experiment(const Experiment& experiment) {
  return json_of_node(experiment.resolved(), false);
}

Json json_of_rows(const Table& table) {
  Json rows = Json::array();
  table.for_each_row([&](const Table::Row& row) {
    Json& object = rows.emplace_back();
    for (std::size_t i = 0; i < row.size(); ++i) {
      const auto& [text, literal] = row[i];
      object[table.columns[i].heading] = !literal           ? Json(text)
                                         : literal->empty() ? Json()
                                                            : Json::parse(*literal);
    }
  });
  return rows;
}

std::string json_in_lines(const Json& object) {
  std::string text;
  for (const auto& [key, value] : object.items()) {
    text += (text.empty() ? "{" : ",\n") + json_text(key) + ":";
    if (!value.is_array() || value.empty() || !value[0].is_object()) {
      text += json_text(value);
      continue;
    }
    for (const Json& item : value) text += (&item == &value[0] ? "[\n" : ",\n") + json_text(item);
    text += "\n]";
  }
  return escape_json(text) + "}\n";
}

}  // namespace spinlab
