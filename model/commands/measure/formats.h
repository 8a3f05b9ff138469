#pragma once

#include <string>
#include <vector>

#include "commands/measure/comparison.h"
#include "output/printout.h"

namespace spinlab::measure {

// It refers to its arguments.
Printout measure_printout(const Experiment& experiment, const std::vector<ComparedPoint>& points);

}  // namespace spinlab::measure
