#pragma once

#include <nlohmann/json_fwd.hpp>

#include "experiment/uncertain_keys.h"
#include "store/output_folder.h"

// All that is done to read what version 1.0 saved. tests/compatibility has its folders.
namespace spinlab {

// `run` had a heading of its own, and no other heading counted points.
void migrate_heading(nlohmann::json& heading);

// `measure` kept no list of its files. This lists them, so that they are set aside and not refused.
void adopt_measurements(OutputFolder& folder);

// The uncertain keys of a part, as `sensitivity` moved them then, so that its shards still hold the plan's
// runs.
void restore_default_ranges(std::vector<UncertainKey>& keys, const Part& part);

}  // namespace spinlab
