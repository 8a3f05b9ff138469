#pragma once

#include <nlohmann/json_fwd.hpp>

#include "experiment/experiment.h"
#include "experiment/uncertain_keys.h"
#include "store/output_folder.h"
#include "store/saved_form.h"

// All that is done to read the folders that version 1.0 saved. tests/compatibility has some. The loader reads
// their experiment.yaml by the rules and the default parts of its day, under Origin::saved_by_1_0.
namespace spinlab {

// `run` had a heading of its own, and no other heading counted points.
void migrate_heading(nlohmann::json& heading);

// It knew fewer activities of a CPU, and fewer causes of preemption.
void migrate_summary(nlohmann::json& summary);

// `measure` kept no list of its files. This lists them, so that they are set aside and not refused.
void adopt_measurements(OutputFolder& folder);

// False for today's runs of an experiment that it saved.
bool was_run_by_1_0(const RunsHeading& heading, const Experiment& saved);

// The uncertain keys of a part, as `sensitivity` moved them then, so that its shards still hold the plan's
// runs.
void restore_default_ranges(std::vector<UncertainKey>& keys, const Part& part);

}  // namespace spinlab
