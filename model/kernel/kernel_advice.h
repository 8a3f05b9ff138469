#pragma once

#include <string>
#include <vector>

#include "engine/time.h"
#include "kernel/kernel_settings.h"
#include "machine/machine.h"

namespace spinlab {

// What a user should know before trusting a run of this kernel. `window` is 0 if the run has no fixed length.
std::vector<std::string> kernel_warnings(const KernelSettings& settings, const Machine& machine,
                                         Picoseconds window);

// A generous bound on how long a scheduler can keep a runnable thread from running.
Picoseconds longest_wait_for_a_cpu(const KernelSettings& settings, int threads, int cpus);

}  // namespace spinlab
