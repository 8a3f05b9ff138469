#pragma once

#include "checker/search/counterexample.h"

namespace spinlab::checker {

// Gives the report its violation, its trace and the sentences on what went wrong. `mended` is the program
// with the orders that mend it, if there are any; the steps that they strengthen are blamed.
void tell_counterexample(Report& report, const Program& program, const Program& mended,
                         const Counterexample& counterexample);

}  // namespace spinlab::checker
