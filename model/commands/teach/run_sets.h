#pragma once

#include <string>
#include <vector>

#include "commands/teach/lesson.h"

// From a lesson's experiment to the runs that stand side by side.
namespace spinlab::teach {

inline constexpr std::size_t most_panels = 4;

// The experiment's points, with one number of CPUs.
struct RunSet {
  int cpus = 0;  // 0 if the points differ
  bool as_written = false;
  std::vector<std::string> names;
  std::vector<Point> points;
};

// The runs as written, and where possible with two, three and four CPUs; in order of size. An experiment that
// is too large to follow is cut down, unless the overrides made it so. It sets the lesson's title to the
// experiment's, and its warnings and omissions.
std::vector<RunSet> choose_runs(const Node& file, const Overrides& given, Lesson& lesson);

// What chapters may call the experiment's runs.
std::vector<std::string> run_names(const Node& file);

// A judged panel for each point. In the set as written, it shows the first replica that goes wrong, or
// else the first in which a holder is preempted, or else the first.
std::vector<Panel> panels_of(const RunSet& runs, const OnProgress& on_progress);

}  // namespace spinlab::teach
