#pragma once

#include "simulation/run_spec.h"

namespace spinlab::fuzz {

// Runs a few microseconds of `spec`, with and without fast-forward, and requires the same result.
void run_briefly(RunSpec spec);

}  // namespace spinlab::fuzz
