#include "commands/sensitivity/sensitivity_shards.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "experiment/input/yaml.h"
#include "store/migration.h"

namespace spinlab {
namespace {

std::string flags_of(const SensitivityRequest& request) {
  return fmt::format("{} {}", request.draws, request.only);
}

}  // namespace

RunsHeading heading_for(const SensitivityPlan& plan, const Shard& shard) {
  return {.command = "sensitivity",
          .question = question_of(to_yaml(plan.experiment().resolved()), flags_of(plan.request())),
          .shard = shard,
          .draws = plan.request().draws,
          .only = plan.request().only};
}

SensitivityPlan plan_of(const Shards& shards) {
  SensitivityRequest request{std::clamp(shards.heading().draws, 0, most_draws), shards.heading().only};
  shards.require_unchanged(flags_of(request));
  const Experiment experiment = Experiment::load(shards.experiment_path());
  request.is_from_1_0 = was_run_by_1_0(shards.heading(), experiment);
  SensitivityPlan plan(experiment, request);
  const std::vector<PlannedRun> runs = plan.runs();
  shards.require_whole(runs.size(), [&](std::size_t nth) { return shards.runs().has(runs[nth].digest); });
  return plan;
}

}  // namespace spinlab
