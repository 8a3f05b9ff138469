#pragma once

#include <string>
#include <utility>
#include <vector>

#include "commands/teach/lesson_file.h"
#include "experiment/runner.h"

namespace spinlab::teach {

// A lesson's closing chart: the same idea on a machine too large to step through.
struct Curve {
  struct Series {
    std::string name;
    std::vector<Summary> points;  // as `xs`
    double published = no_value;  // at `at`
  };

  // Throws the InputError for anything that is wrong with the plan, before any run.
  explicit Curve(CurvePlan written);

  // Tells `on_progress` how many of run_count() are done.
  void run(const OnProgress& on_progress = [](double) {});
  [[nodiscard]] std::size_t run_count() const;

  [[nodiscard]] double value(const Summary& point) const { return point.metrics.*plan.metric.value; }
  [[nodiscard]] bool is_time() const {
    return metric_info(plan.metric.value).unit == MetricUnit::nanoseconds;
  }
  [[nodiscard]] std::string spell(double figure) const;
  // The first and last series, the one that is higher at `at` first.
  [[nodiscard]] std::pair<const Series*, const Series*> outer_series() const;
  // A heading, then simulated and published at `at`. Each row ends in the ratio of the outer series.
  [[nodiscard]] std::vector<std::vector<std::string>> comparison() const;

  CurvePlan plan;
  Experiment experiment;
  std::string x_label;
  std::vector<PointParam> xs;
  std::size_t at = 0;  // indexes `xs`
  std::vector<Series> series;

  // From run().
  bool has_run = false;
  bool breaks_a_lock = false;
  std::string text;
  std::string range;  // how far the text's claim can be trusted
};

// Whether neither is more than a tenth above the other.
bool are_level(double a, double b);

// Why the point has no value or a doubtful one, or nothing.
std::string note_on(const Summary& point);

// Sentences on the spread of the outer series at Curve::at, when they are run again with their estimated and
// fitted keys moved together. Empty if no key is in doubt.
std::string range_of_claim(const Curve& curve, const RunOptions& options);

}  // namespace spinlab::teach
