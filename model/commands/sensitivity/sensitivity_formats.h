#pragma once

#include <string>
#include <vector>

#include "commands/sensitivity/sensitivity.h"
#include "output/point_json.h"
#include "output/printout.h"

namespace spinlab {

// A finished analysis, as its writers see it.
struct SensitivityReport {
  const SensitivityPlan& plan;
  std::vector<PointSensitivity> points;
  std::string model{model_version()};  // that made the runs

  // "holds: ttas wins", "fragile", or nothing for a baseline or a point without one.
  [[nodiscard]] std::string verdict_on(std::size_t point) const;
  // The verdicts in a sentence or two.
  [[nodiscard]] std::string headline() const;
  // What the ranges cover, what they leave out, and the model's own error.
  [[nodiscard]] std::vector<std::string> notes() const;
};

// It refers to the report.
Printout sensitivity_printout(const SensitivityReport& report);
Table sensitivity_table(const SensitivityReport& report);
Table sensitivity_data(const SensitivityReport& report);
Json sensitivity_json(const SensitivityReport& report);
void write_sensitivity_page(const SensitivityReport& report, const Sink& out);

// For --dry-run: the keys that would move, and their ranges.
Printout sensitivity_plan(const SensitivityPlan& plan);

}  // namespace spinlab
