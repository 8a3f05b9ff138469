#pragma once

#include <string>

#include "commands/calibrate/calibrate.h"
#include "commands/probe/measure.h"
#include "experiment/part.h"

namespace spinlab::probe {

// The bundled machine that supplies what is not measured.
Part like_machine(bool arm);

// A machine with so many CPUs and nothing measured, for compiling programs.
Node stand_in_machine(bool arm, bool has_lse, int cpus);

// A machine file from a host's measurements. What they do not cover comes from `like`, a machine of the same
// architecture. Throws std::runtime_error if too few hand-offs were measured.
Calibration host_machine(const Instructions& instructions, const Handoffs& handoffs, const Node& like,
                         const std::string& like_name);

}  // namespace spinlab::probe
