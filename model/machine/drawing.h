#pragma once

#include <string>
#include <vector>

#include "machine/layout.h"
#include "machine/topology.h"

namespace spinlab {

// Sets every node's x and y: sockets side by side, and what hangs from a stop below it and to its right.
void place_for_drawing(const Layout& layout, Topology& topology);

// The graph in Graphviz's language, with positions for `neato`. `core_notes` has a line for each core.
std::string to_dot(const Topology& topology, const std::string& title,
                   const std::vector<std::string>& core_notes);

}  // namespace spinlab
