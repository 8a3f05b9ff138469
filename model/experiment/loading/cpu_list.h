#pragma once

#include <vector>

#include "engine/ids.h"
#include "settings/node.h"

namespace spinlab {

// The CPUs that the `cpus` key allows, in rising order. It may be `all`, a count of the first in `compact`,
// text as for taskset ("0,1,4-7" or "0-14:2"), or a list of numbers and such ranges. Throws an InputError.
std::vector<CpuId> allowed_cpus(const Node& cpus, const std::vector<CpuId>& compact);

// Whether the key names its CPUs, and so does not leave the choice to the compact order.
bool names_cpus(const Node& cpus);

}  // namespace spinlab
