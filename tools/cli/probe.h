#pragma once

#include "commands/probe/learn.h"

namespace spinlab {

// Measures and fits, showing progress.
probe::LearntMachine probe_this_host(int jobs);

}  // namespace spinlab
