#pragma once

#include <functional>
#include <string>
#include <vector>

#include "commands/teach/lesson_file.h"
#include "commands/teach/placeholders.h"
#include "experiment/experiment.h"

// A lesson's closing chart: the same idea on a machine too large to step through.
namespace spinlab::teach {

struct CurvePoint {
  double value = no_value;
  double interval = no_value;
  std::string note;       // such as why there is no value
  double low = no_value;  // the band in which the real machine should lie
  double high = no_value;
};

struct CurveSeries {
  std::string name;
  std::vector<CurvePoint> points;  // as Curve::xs
  double published = no_value;     // at Curve::at
};

struct Curve {
  std::string title;
  std::string text;
  std::string range;   // how far the text's claim can be trusted
  std::string method;  // the experiment's title
  std::string source;  // of the published values
  CurveMetric metric{};
  std::string x_label;
  std::vector<PointParam> xs;
  std::size_t at = 0;  // indexes `xs`
  std::vector<CurveSeries> series;
  bool breaks_a_lock = false;

  [[nodiscard]] std::string spell(double value) const;
  // A heading, then simulated and published at `at`. Each row ends in the ratio of the outer two series,
  // the way round that makes the simulated one at least 1.
  [[nodiscard]] std::vector<std::vector<std::string>> comparison() const;
};

// Whether neither is more than a tenth above the other.
bool are_level(double a, double b);

using Progress = std::function<void(double points_done, std::size_t points)>;

class CurveStudy {
 public:
  // Throws the InputError for anything that is wrong with the plan, before any run.
  explicit CurveStudy(const CurvePlan& plan);

  [[nodiscard]] const std::string& title() const { return plan_.title; }
  [[nodiscard]] Curve run(const Progress& on_progress) const;

 private:
  struct Slot {
    std::size_t series;
    std::size_t x;
  };

  void lay_out();
  void place_published();

  CurvePlan plan_;
  Experiment experiment_;
  Curve blank_;
  std::vector<Slot> slots_;  // of each point
};

}  // namespace spinlab::teach
