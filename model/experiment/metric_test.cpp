#include "experiment/metric_test.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/transformed.h"
#include "experiment/metric_names.h"
#include "numerics/portable_math.h"
#include "settings/keys.h"
#include "settings/units.h"

namespace spinlab {
namespace {

bool is_rate_of_a_stalled_role(const MetricTest& test, const Summary& point) {
  return std::ranges::any_of(point.own_metrics, [&](const OwnMetric& own) {
    return own.metric == "ops_per_s" && std::isnan(own.value) && own.full_name() == test.metric;
  });
}

}  // namespace

double read_figure(const std::string& text, const std::string& metric, const Place& place) {
  constexpr std::array<std::pair<char, double>, 6> suffixes{
      {{'k', 1e3}, {'K', 1e3}, {'M', 1e6}, {'G', 1e9}, {'%', 0.01}, {'x', 1}}};
  for (const auto& [suffix, factor] : suffixes) {
    const auto number =
        text.ends_with(suffix) ? as_real(trimmed(text.substr(0, text.size() - 1))) : std::nullopt;
    if (number) return *number * factor;
  }
  const auto time = as_real(text) ? std::nullopt : as_time(text);
  if (!time) return parse_real(text, place);
  if (metric_unit(metric) == MetricUnit::nanoseconds) return static_cast<double>(*time) / nanosecond;
  if (metric_unit(metric) == MetricUnit::seconds) return static_cast<double>(*time) / second;
  throw InputError(place, in_quotes(metric) + " is not a time");
}

bool MetricTest::is_met_by(double value) const {
  if (sign.empty() || std::isnan(value)) return !std::isnan(value);
  return sign.find(value < figure ? '<' : value > figure ? '>' : '=') != std::string::npos;
}

double MetricTest::value_at(const Summary& point) const {
  if (point.status == RunStatus::ok) return metric_named(point, metric);
  const bool has_stopped = point.status == RunStatus::broken || point.status == RunStatus::panic;
  return has_stopped && (metric == "ops_per_s" || metric == "speedup") ? 0 : no_value;
}

std::string MetricTest::doubt_at(const Summary& point) const {
  if (point.status != RunStatus::ok) return "";
  const double value = value_at(point);
  const bool compares = !sign.empty() && sign != "=";
  if (point.is_lower_bound(metric) && (!compares || is_met_by(value) != is_met_by(HUGE_VAL)))
    return metric + " is only a lower bound, since a wait was still open when the window ended";
  if (point.is_lower_bound(metric)) return "";
  if (!point.has_short_window() && (!is_relative() || !point.baseline_has_short_window))
    return is_rate_of_a_stalled_role(*this, point) ? "no operation of that role finished in the window" : "";
  // A rough rate still settles a test if its whole interval is on one side.
  const double interval = metric_named(point, metric + "_ci95");
  if (compares && !std::isnan(value + interval) && is_met_by(value - interval) == is_met_by(value + interval))
    return "";
  return "the window held too few operations to measure " + metric;
}

bool MetricTest::holds_at(const Summary& point) const {
  return is_met_by(value_at(point)) && doubt_at(point).empty();
}

double MetricTest::excess_at(const Summary& point) const {
  constexpr double least_ratio = 1e-9;
  const double value = value_at(point);
  if (std::isnan(value) || figure == 0) return value;
  return natural_log(std::max(value / figure, least_ratio));
}

std::string MetricTest::miss_at(const Summary& point) const {
  if (const std::string doubt = doubt_at(point); !doubt.empty())
    return fmt::format("{}{}, so {} is not shown", at_point(point), doubt, text);
  const double value = value_at(point);
  if (std::isnan(value)) return fmt::format("{}there is no {}, against {}", at_point(point), metric, text);
  const auto spelt = [](double number) {
    return number >= 100 ? fmt::format("{:.0f}", number) : fmt::format("{:.3g}", number);
  };
  const std::string gap = figure > 0 && value != figure
                              ? fmt::format(": {}% too {}", spelt(100 * std::abs(value / figure - 1)),
                                            value < figure ? "low" : "high")
                              : "";
  return fmt::format("{}{} is {}{}, against {}{}", at_point(point), metric,
                     point.is_lower_bound(metric) ? "over " : "", spelt(value), text, gap);
}

std::string at_point(const Summary& point) {
  return point.params.empty() ? "" : "at " + label_of(point.params) + ", ";
}

MetricTest read_metric_test(const std::string& text, const Place& place, bool is_equation) {
  const std::size_t at = text.find_first_of("<>=");
  if (at == std::string::npos || is_equation != (text[at] == '=')) {
    throw InputError(place, is_equation ? "expected METRIC=VALUE, such as ops_per_s=250k"
                                        : "expected a metric, one of <, <=, > and >=, and a value, in quotes "
                                          "that keep it from the shell: 'fairness>=0.9'");
  }
  const std::string metric = trimmed(text.substr(0, at));
  const std::string sign = text.substr(at, !is_equation && text[at + 1] == '=' ? 2 : 1);
  const double figure = read_figure(trimmed(text.substr(at + sign.size())), metric, place);
  if (figure < 0) throw InputError(place, "no metric is below 0");
  return {metric, sign, figure, place, trimmed(text)};
}

std::vector<MetricTest> requirements_of(const Experiment& experiment) {
  const Node* written = experiment.resolved().find("require");
  if (written == nullptr) return {};
  return transformed(written->is_scalar() ? std::vector{*written} : written->items(),
                     [](const Node& test) { return read_metric_test(test.text(), test.place()); });
}

void check_metric_name(const std::string& metric, const Experiment& experiment, const Place& place) {
  if (needs_baseline(metric) && !experiment.has_baseline())
    throw InputError(place, in_quotes(metric) + " needs a `baseline`");
  std::vector<std::string> known;
  for (std::size_t point = 0; point < experiment.size(); ++point) {
    known = metric_names(*experiment.point(point).shared.program);
    if (std::ranges::count(known, metric) > 0) return;
  }
  throw InputError(place, "unknown metric " + in_quotes(metric) + choices_for(metric, known));
}

}  // namespace spinlab
