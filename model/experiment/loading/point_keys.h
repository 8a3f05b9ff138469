#pragma once

#include <vector>

#include "experiment/loading/grid.h"
#include "experiment/run_keys.h"

namespace spinlab {

// Whether the experiment itself gives the key, and so not a default.
bool is_given(const std::vector<const Layer*>& layers, const std::string& key);

// A point's plain keys, with every default written out. `compact` is the machine's CPUs in that order.
Node keys_with_defaults(const std::vector<const Layer*>& layers, Origin origin, const Machine& machine,
                        const std::vector<CpuId>& compact, const KernelSettings& kernel);

// Throws an InputError, at one of `keys`, if the settings do not suit each other, the parts or the CPUs.
void check_settings(const RunSettings& settings, const Node& keys);

}  // namespace spinlab
