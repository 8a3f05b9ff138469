#include "experiment/metric_test.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "experiment/metric_names.h"
#include "numerics/portable_math.h"
#include "settings/keys.h"
#include "settings/units.h"

namespace spinlab {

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

MetricTest read_metric_test(const std::string& text, const Place& place, bool is_equation) {
  using Relation = MetricTest::Relation;
  constexpr std::array<std::pair<std::string_view, Relation>, 5> relations{{{"<=", Relation::at_most},
                                                                            {">=", Relation::at_least},
                                                                            {"<", Relation::less},
                                                                            {">", Relation::more},
                                                                            {"=", Relation::equal}}};
  MetricTest test{.place = place, .text = trimmed(text)};
  const std::size_t at = std::min(text.find_first_of("<>="), text.size());
  for (const auto& [sign, relation] : relations) {
    if (text.compare(at, sign.size(), sign) != 0 || is_equation != (relation == Relation::equal)) continue;
    test.metric = trimmed(text.substr(0, at));
    test.relation = relation;
    test.figure = read_figure(trimmed(text.substr(at + sign.size())), test.metric, test.place);
    if (test.figure < 0) throw InputError(test.place, "no metric is below 0");
    return test;
  }
  throw InputError(test.place, is_equation
                                   ? "expected METRIC=VALUE, such as ops_per_s=250k"
                                   : "expected a metric, one of <, <=, > and >=, and a value, in quotes "
                                     "that keep it from the shell: 'fairness>=0.9'");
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
