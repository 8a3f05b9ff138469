#pragma once

#include <string>

#include "settings/node.h"

namespace spinlab {

// A page with the topology and the hand-off latencies of a machine file. Throws an InputError if that is bad.
std::string machine_page(const Node& file);

}  // namespace spinlab
