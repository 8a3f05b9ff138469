#pragma once

#include "commands/sensitivity/sensitivity_plan.h"
#include "store/shards.h"

namespace spinlab {

RunsHeading heading_for(const SensitivityPlan& plan, const Shard& shard);

// The plan that these shards carried out. Throws an InputError unless they hold all its runs.
SensitivityPlan plan_of(const Shards& shards);

}  // namespace spinlab
