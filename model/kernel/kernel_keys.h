#pragma once

#include "kernel/kernel_settings.h"
#include "settings/keys.h"

namespace spinlab {

// The keys of a kernel file. Their defaults are the bare kernel.
const Keys<KernelSettings>& kernel_keys();

// Throws an InputError for bad input.
KernelSettings read_kernel(const Node& map);

}  // namespace spinlab
