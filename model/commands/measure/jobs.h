#pragma once

#include <cstddef>

#include "experiment/experiment.h"
#include "native/source_file.h"

namespace spinlab::measure {

// A point, compiled again for each architecture.
native::Job job_for(const Experiment& experiment, std::size_t index);

}  // namespace spinlab::measure
