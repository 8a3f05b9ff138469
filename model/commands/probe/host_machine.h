#pragma once

#include "commands/calibrate/calibrate.h"
#include "commands/probe/measure.h"

namespace spinlab::probe {

// A machine with so many CPUs and nothing measured, for compiling programs.
Node stand_in_machine(bool arm, bool has_lse, int cpus);

// A machine file from a host's measurements. What they do not cover comes from a bundled machine of the same
// architecture. Throws std::runtime_error if too few hand-offs were measured.
Calibration host_machine(const Instructions& instructions, const Handoffs& handoffs);

}  // namespace spinlab::probe
