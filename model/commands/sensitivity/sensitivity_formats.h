#pragma once

#include <string>
#include <vector>

#include "commands/sensitivity/sensitivity.h"

namespace spinlab {

// A finished analysis, as its writers see it.
struct SensitivityReport {
  const SensitivityPlan& plan;
  std::vector<PointSensitivity> points;

  // "holds: ttas wins", "fragile", or nothing for a baseline or a point without one.
  [[nodiscard]] std::string verdict_on(std::size_t point) const;
  // What the ranges cover, what they leave out, and the model's own error.
  [[nodiscard]] std::vector<std::string> notes() const;
};

void write_sensitivity_table(const SensitivityReport& report, const Sink& out);
void write_sensitivity_csv(const SensitivityReport& report, const Sink& out);
void write_sensitivity_json(const SensitivityReport& report, const Sink& out);
void write_sensitivity_page(const SensitivityReport& report, const Sink& out);

// For --dry-run: the keys that would move, and their ranges. `format` is table, csv or json.
void write_sensitivity_plan(const SensitivityPlan& plan, const std::string& format, const Sink& out);

}  // namespace spinlab
