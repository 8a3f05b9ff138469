#pragma once

#include <vector>

#include "machine/layout.h"
#include "machine/machine.h"
#include "settings/node.h"
#include "settings/value_types.h"

namespace spinlab {

// The keys of a machine file's `topology`.
const TypeInfo& topology_keys();

// Throws an InputError. The first of `types` is the default, and its clock counts the links' cycles.
Layout read_layout(const Node& topology, const std::vector<CoreType>& types);

}  // namespace spinlab
