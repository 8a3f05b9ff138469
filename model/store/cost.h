#pragma once

#include <vector>

#include "store/saved_runs.h"

namespace spinlab {

// Roughly how many seconds of CPU time a run needs, on average. It times the start of a few of them.
double seconds_per_run(const std::vector<PlannedRun>& runs, bool fast_forward);

}  // namespace spinlab
