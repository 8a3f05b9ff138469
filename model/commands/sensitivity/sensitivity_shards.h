#pragma once

#include <string>
#include <vector>

#include "commands/sensitivity/sensitivity_plan.h"

namespace spinlab {

// The folders that the shards of one sensitivity analysis wrote.
class SensitivityShards {
 public:
  // Throws an InputError that names each missing, unfinished, duplicate or mismatched shard.
  explicit SensitivityShards(const std::vector<std::string>& folders);

  [[nodiscard]] const SensitivityPlan& plan() const { return plan_; }
  [[nodiscard]] const SavedRuns& runs() const { return runs_; }

 private:
  SensitivityPlan plan_;
  SavedRuns runs_ = SavedRuns::temporary();
};

RunsHeading heading_for(const SensitivityPlan& plan, const Shard& shard);

}  // namespace spinlab
