#pragma once

#include <string>

#include "simulation/world.h"

namespace spinlab {

// In nanoseconds, to the picosecond.
std::string exact_time(Picoseconds time);

// Who holds what, who waits for what and where, and the last events. No CPU may be parked.
std::string diagnose(const World& world);

}  // namespace spinlab
