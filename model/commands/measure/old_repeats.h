#pragma once

#include <cstddef>
#include <vector>

#include "commands/measure/repeats.h"
#include "experiment/experiment.h"

namespace spinlab::measure {

// spinlab 1.0 translated a program to other text, and did not record the CPUs. This gives today's digest and
// the CPUs to each repeat that 1.0 made of this point's code.
void upgrade_repeats(std::vector<Repeat>& repeats, const Experiment& experiment, std::size_t index);

}  // namespace spinlab::measure
