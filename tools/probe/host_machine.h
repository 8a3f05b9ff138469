#pragma once

#include <string>

#include "calibration/calibrate.h"
#include "probe/measure.h"

namespace spinlab::probe {

// A machine file from a host's measurements. What they do not cover comes from `like`, a machine of the same
// architecture. Throws std::runtime_error if too few hand-offs were measured.
Calibration host_machine(const Instructions& instructions, const Handoffs& handoffs, const Node& like,
                         const std::string& like_name);

}  // namespace spinlab::probe
