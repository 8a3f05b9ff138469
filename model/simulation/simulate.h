#pragma once

#include "simulation/observer.h"
#include "simulation/run_result.h"
#include "simulation/run_spec.h"

namespace spinlab {

// Runs one replica on the calling thread. Whatever goes wrong in the simulated world is in the status.
RunResult simulate(const RunSpec& spec, Observer* observer = nullptr, HostCounts* counts = nullptr);

}  // namespace spinlab
