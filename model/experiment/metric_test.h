#pragma once

#include <string>
#include <vector>

#include "experiment/experiment.h"
#include "experiment/summary.h"

namespace spinlab {

// A metric, and perhaps a figure to hold it against: "fairness>=0.9".
struct MetricTest {
  std::string metric;
  std::string sign;  // "<", "<=", "=", ">=" or ">"; empty if there is no figure
  double figure = 0;
  Place place;       // of the flag or key
  std::string text;  // as it was typed

  [[nodiscard]] bool is_met_by(double value) const;
  // A lock that breaks or panics has a rate of 0, and no other metric.
  [[nodiscard]] double value_at(const Summary& point) const;
  // Why the point's figure cannot settle the test, such as "wait_max_ns is only a lower bound". Empty if it
  // can.
  [[nodiscard]] std::string doubt_at(const Summary& point) const;
  // False where there is a doubt.
  [[nodiscard]] bool holds_at(const Summary& point) const;
  // How far the value is above the figure: their ratio's logarithm, or the value itself if the figure is 0.
  [[nodiscard]] double excess_at(const Summary& point) const;
  // "at machine=m1, fairness is 0.412, against fairness>=0.9: 54% too low"
  [[nodiscard]] std::string miss_at(const Summary& point) const;
  // Whether it compares a point with its baseline, and so says nothing of the baseline itself.
  [[nodiscard]] bool is_relative() const { return needs_baseline(metric); }
};

// "at machine=m1, ", or nothing for an experiment's only point.
std::string at_point(const Summary& point);

// A figure as the table prints one: 33k, 1.2M, 40%, 1.5x, or for a metric in ns or s, a time.
double read_figure(const std::string& text, const std::string& metric, const Place& place);

// "fairness>=0.9", or with `is_equation` "ops_per_s=250k". Throws an InputError at `place`.
MetricTest read_metric_test(const std::string& text, const Place& place, bool is_equation = false);

// The tests under the experiment's key `require`.
std::vector<MetricTest> requirements_of(const Experiment& experiment);

// Throws an InputError at `place` unless some point of the experiment can have the metric.
void check_metric_name(const std::string& metric, const Experiment& experiment, const Place& place);

}  // namespace spinlab
