#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/time.h"
#include "kernel/kernel_settings.h"
#include "machine/machine.h"

namespace spinlab {

// Whether Linux has the entry code there that `hrtick` and the slice extension need. arm64 lacks it in 7.2.
bool has_generic_entry(const Machine& machine);

// What a user should know before trusting a run of this kernel. `window` is 0 if the run has no fixed length.
std::vector<std::string> kernel_warnings(const KernelSettings& settings, const Machine& machine,
                                         Picoseconds window);

// Why `key` can change nothing under these settings, such as "only CFS has it"; empty if it can matter.
std::string why_key_has_no_effect(const KernelSettings& settings, std::string_view key);

// A generous bound on how long a scheduler or a hypervisor can keep a runnable thread from running.
Picoseconds longest_wait_for_a_cpu(const KernelSettings& settings, int threads, int cpus);

}  // namespace spinlab
