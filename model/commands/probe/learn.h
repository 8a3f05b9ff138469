#pragma once

#include "commands/calibrate/calibrate.h"
#include "commands/probe/contention.h"
#include "commands/probe/findings.h"

namespace spinlab::probe {

struct LearntMachine {
  Calibration calibration;  // with the contention keys, and all the warnings
  std::string contention;   // what was fitted and how well, in a few lines
};

// Throws std::runtime_error if too few hand-offs were measured.
LearntMachine learn_machine(const Findings& findings, FitOptions options);

}  // namespace spinlab::probe
