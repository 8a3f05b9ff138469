#pragma once

#include <string>
#include <vector>

#include "commands/teach/lesson_file.h"
#include "experiment/document.h"
#include "experiment/point.h"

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

struct ChosenRuns {
  std::string title;  // the experiment's
  // As written, and where possible with two, three and four CPUs; in order of size.
  std::vector<RunSet> sets;
  std::vector<std::string> warnings;
  std::vector<std::string> omissions;
};

// An experiment that is too large to follow is cut down, with a warning, unless the overrides made it so.
ChosenRuns choose_runs(const Node& file, const Overrides& given);

// A judged panel for each point. In the set as written, it shows the first replica that goes wrong, or
// else the first in which a holder is preempted, or else the first.
std::vector<Panel> panels_of(const RunSet& runs, const OnProgress& on_progress);

}  // namespace spinlab::teach
