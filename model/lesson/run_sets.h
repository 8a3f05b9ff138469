#pragma once

#include <string>
#include <vector>

#include "experiment/document.h"
#include "lesson/lesson_file.h"

// From a lesson's experiment to the runs that stand side by side.
namespace spinlab::teach {

inline constexpr std::size_t most_panels = 4;

// The experiment's points, with one number of CPUs.
struct RunSet {
  int cpus = 0;  // 0 if the points differ
  bool as_written = false;
  std::vector<Panel> panels;
};

struct ChosenRuns {
  std::string title;  // the experiment's
  // As written, and where possible with two, three and four CPUs; in order of size.
  std::vector<RunSet> sets;
  std::vector<std::string> warnings;
};

// An experiment that is too large to follow is cut down, with a warning, unless the overrides made it so.
ChosenRuns choose_runs(const Node& file, const Overrides& given);

}  // namespace spinlab::teach
