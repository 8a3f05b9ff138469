#pragma once

#include <vector>

#include "experiment/profile.h"

namespace spinlab {

// The metrics of each role, counter and timer that the program names. With no runs, this gives their names.
std::vector<OwnMetric> own_metrics_of(const Program& program, const Runs& runs);

}  // namespace spinlab
