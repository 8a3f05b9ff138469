#pragma once

#include "checker/findings.h"

namespace spinlab::checker {

struct Mending {
  Mend outcome = Mend::impossible;
  Reordering changes;
};

// Finds the least strengthening of orders with which every trial verifies: one change if one will do, and
// otherwise a set in which no change can be dropped or weakened. `broken` has a counterexample.
Mending mend(const Request& request, const Trials& trials, const Findings& broken);

}  // namespace spinlab::checker
