#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "commands/teach/stepped_runs.h"
#include "experiment/summary.h"
#include "settings/value_types.h"

// A lesson as a teacher writes it. Texts stay nodes, so that a bad placeholder can be placed.
namespace spinlab::teach {

struct ChapterPlan {
  MomentKind moment = MomentKind::start;
  std::optional<Node> run;  // by default, the first in which the moment occurs
  std::optional<std::string> title;
  std::optional<Node> text;
  std::optional<std::string> otherwise;  // the text if the run has no such moment
};

struct PublishedPlan {
  std::string source;
  std::vector<std::pair<std::string, double>> values;
  Place place;
};

struct CurveMetric {
  double Metrics::* value;
  const char* label;
};

struct CurvePlan {
  std::string title;
  Node text{""};
  Node experiment;
  CurveMetric metric{};
  std::optional<Node> at;
  PublishedPlan published;  // empty if there are no measurements
  int draws = 0;
};

struct LessonFile : Window {
  std::string title;
  Node experiment;
  bool is_bare_experiment = false;
  std::vector<ChapterPlan> chapters;  // if there are none, each notable moment gets one
  std::optional<CurvePlan> curve;
};

const TypeInfo& lesson_keys();

// The location (see bundle.h) of a file, a bundled lesson or a bundled experiment. Throws an InputError.
std::string find_lesson(const std::string& name_or_path);
Node load_lesson(const std::string& name_or_path);

// An experiment file is a lesson too, with no text of its own.
LessonFile read_lesson(const Node& file);

}  // namespace spinlab::teach
