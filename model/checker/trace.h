#pragma once

#include "checker/search/search.h"

namespace spinlab::checker {

// Gives the report its violation, its trace and the sentence on what went wrong.
void tell_counterexample(Report& report, const Program& program, const Slice& slice,
                         const Counterexample& counterexample);

}  // namespace spinlab::checker
