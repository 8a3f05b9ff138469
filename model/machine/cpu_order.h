#pragma once

#include <vector>

#include "machine/machine.h"

namespace spinlab {

// Every CPU, filling a core, a cluster and a socket before the next. Cores with a faster clock come first.
std::vector<CpuId> compact_order(const Machine& machine);

// Reorders `cpus` so that every core comes once before any comes twice, and otherwise keeps their order.
std::vector<CpuId> cores_before_siblings(const Machine& machine, std::vector<CpuId> cpus);

// Every CPU, taking sockets in turn, and in each its clusters in turn. Cores with a faster clock come first,
// and no core gets a second thread before all have one.
std::vector<CpuId> spread_order(const Machine& machine);

}  // namespace spinlab
