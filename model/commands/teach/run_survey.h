#pragma once

#include <vector>

#include "commands/teach/stepped_runs.h"

namespace spinlab::teach {

struct RunSurvey {
  std::vector<Picoseconds> times;  // at which the narrator has something to say
  Picoseconds until = 0;           // the scope's, or the last of `times` if there were too many
};

// Replays a panel's run, to fill in its moments and the CPUs, lines and words that are worth showing.
// Frames need a second replay, since they are made at the times that all the panels' surveys give.
RunSurvey survey_run(Panel& panel, const Scope& scope);

}  // namespace spinlab::teach
