#pragma once

#include <string>

#include "machine/layout.h"
#include "machine/machine.h"
#include "settings/node.h"
#include "settings/value_types.h"

namespace spinlab {

// The keys of a machine file, for `show`, dotted overrides and the schemas.
const TypeInfo& machine_keys();

// Each of these reads a whole machine file, and throws an InputError if anything in it is wrong.
Machine read_machine(const Node& file);
// Pass it to build_topology() for the graph.
Layout read_machine_layout(const Node& file);
std::string machine_dot(const Node& file);

}  // namespace spinlab
