#pragma once

#include "checker/findings.h"

namespace spinlab::checker {

// Puts the findings into words, with a trace and a mend if the lock is broken. Throws an InputError if it
// verified only because the workload never uses it.
Report conclude(const Request& request, const Trials& trials, const Findings& findings);

}  // namespace spinlab::checker
