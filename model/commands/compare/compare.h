#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "commands/run/gate.h"
#include "output/printout.h"

// Two folders of results: which settings changed, and what that did to one metric.
namespace spinlab {

// A resolved experiment's values, under the keys that `--set` would take: "threads", "workload.hold".
using FlatSettings = std::map<std::string, std::string>;
FlatSettings flat_settings(const Node& resolved);

struct ChangedSetting {
  std::string key;
  std::optional<std::string> before;
  std::optional<std::string> after;
};

// A part that was exchanged for another is one change, whatever else differs between the two.
std::vector<ChangedSetting> changed_settings(const FlatSettings& before, const FlatSettings& after);

struct SavedFigure {
  std::vector<PointParam> params;
  RunStatus status = RunStatus::ok;
  double value = no_value;
  double ci95 = no_value;
  bool is_lower_bound = false;
  std::string run;  // equal for two figures that one simulation gave
};

struct PairedPoint {
  SavedFigure before;
  SavedFigure after;
  double ratio = no_value;  // after over before
  double ratio_ci95 = no_value;
};

struct FolderComparison {
  std::string metric;
  std::vector<ChangedSetting> changed;
  std::vector<PairedPoint> points;
  std::vector<SavedFigure> only_before;
  std::vector<SavedFigure> only_after;
};

// Nothing is simulated. Throws an InputError if a folder is not `run`'s or is unfinished, or has no such
// metric.
FolderComparison compare_folders(const std::string& before, const std::string& after,
                                 const std::string& metric);

// Such as "ratio>=0.95". Throws an InputError.
MetricTest read_ratio_test(const std::string& text);
Gate gate_of(const FolderComparison& comparison, const std::vector<MetricTest>& requirements);

// "Only before: lock=mcs", for each such point.
std::vector<std::string> unpaired_points(const FolderComparison& comparison);
Printout compare_printout(const FolderComparison& comparison, const std::string& before,
                          const std::string& after);

}  // namespace spinlab
