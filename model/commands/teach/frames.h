#pragma once

#include <vector>

#include "commands/teach/stepped_runs.h"

namespace spinlab::teach {

// Replays a panel's run, to make a frame for each of these times and to gather its messages and spans.
// The panel must have been surveyed.
void record_frames(Panel& panel, const Scope& scope, const std::vector<Picoseconds>& times);

}  // namespace spinlab::teach
