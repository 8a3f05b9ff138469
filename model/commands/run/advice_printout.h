#pragma once

#include <optional>

#include "output/printout.h"
#include "store/results.h"

namespace spinlab {

// The page for an experiment's `advice`: whether its change hurts, for how long, why, and what cures it.
// Empty if it has no advice, or if a point is missing or failed.
std::optional<Printout> advice_printout(const Results& results);

}  // namespace spinlab
