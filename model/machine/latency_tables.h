#pragma once

#include "machine/layout.h"
#include "machine/machine.h"
#include "settings/input_error.h"

namespace spinlab {

// Fills in a machine's CPUs, counts and latency tables from the shortest paths through its topology.
// Throws an InputError at `place` if a part cannot be reached, or only after longest_latency.
void reduce_to_tables(const Layout& layout, const Place& place, Machine& machine);

}  // namespace spinlab
