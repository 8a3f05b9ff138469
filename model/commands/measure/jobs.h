#pragma once

#include <cstddef>

#include "experiment/experiment.h"
#include "native/source_file.h"
#include "store/saved_form.h"

namespace spinlab::measure {

// A point, compiled again for each architecture. The flag is as in Target.
native::Job job_for(const Experiment& experiment, std::size_t index, bool as_version_1_0 = false);
std::vector<native::Job> jobs_for(const Experiment& experiment, const Shard& shard = {});

}  // namespace spinlab::measure
