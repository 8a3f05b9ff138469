#pragma once

#include <string>

#include "commands/teach/curve.h"
#include "experiment/experiment.h"
#include "experiment/runner.h"

namespace spinlab::teach {

// Sentences on how far a curve's closing claim can be trusted. `claimed` has a point for each of the curve's
// series, at Curve::at. They are run again `draws` times, with their estimated and fitted keys moved
// together. Empty if no key is in doubt.
std::string range_of_claim(const Curve& curve, const Experiment& claimed, int draws,
                           const RunOptions& options);

}  // namespace spinlab::teach
