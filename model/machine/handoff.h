#pragma once

#include "machine/machine.h"

namespace spinlab {

// Half a round trip when two CPUs pass a line back and forth with atomics that run in their own caches.
// A run agrees as long as the atomic and `hold` are short enough to hide behind the messages.
Picoseconds handoff_time(const Machine& machine, CpuId a, CpuId b, HomeId home);

}  // namespace spinlab
