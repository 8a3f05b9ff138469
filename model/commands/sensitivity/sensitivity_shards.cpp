#include "commands/sensitivity/sensitivity_shards.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "experiment/input/yaml.h"
#include "experiment/version.h"
#include "store/results.h"
#include "store/runs_folder.h"

namespace spinlab {
namespace {

constexpr const char* command_name = "sensitivity";

SavedRuns open_runs(const std::string& folder) {
  auto saved = holds_runs(folder) ? SavedRuns::open(folder + "/" + runs_file, false) : std::nullopt;
  if (!saved || saved->heading().command != command_name || saved->heading().draws < 0 ||
      saved->heading().draws > most_draws)
    throw InputError({}, "'" + folder + "' is not a folder that `spinlab sensitivity --out` wrote");
  if (saved->heading().model != model_version())
    throw InputError({}, "'" + folder + "' comes from another version of the model, which must merge it");
  return std::move(*saved);
}

SensitivityPlan plan_in(const std::string& folder) {
  const RunsHeading heading = open_runs(folder).heading();
  return {Experiment::load(folder + "/" + experiment_file), {heading.draws, heading.only}};
}

}  // namespace

RunsHeading heading_for(const SensitivityPlan& plan, const Shard& shard) {
  const auto& [draws, only] = plan.request();
  const std::string question = fmt::format("{}{} {}", to_yaml(plan.experiment().resolved()), draws, only);
  return {command_name, std::string(model_version()), Digest().add(question).hex(), shard, draws, only};
}

SensitivityShards::SensitivityShards(const std::vector<std::string>& folders) : plan_(plan_in(folders[0])) {
  const RunsHeading first = open_runs(folders[0]).heading();
  std::vector<std::string> problems;
  if (first.question != heading_for(plan_, first.shard).question)
    refuse_to_merge(
        {"'" + folders[0] + "/" + experiment_file + "' has been changed since its runs were made"});
  std::map<std::size_t, std::string> folder_of;
  for (const std::string& folder : folders) {
    const SavedRuns saved = open_runs(folder);
    const RunsHeading& heading = saved.heading();
    if (heading.shard.count != first.shard.count || heading.question != first.question) {
      problems.push_back(
          fmt::format("shard {} in '{}' does not match shard {} in '{}': it has another experiment, "
                      "other flags or another number of shards",
                      heading.shard.name(), folder, first.shard.name(), folders[0]));
    } else if (!folder_of.emplace(heading.shard.index, folder).second) {
      problems.push_back(fmt::format("shard {} is a duplicate: it is in both '{}' and '{}'",
                                     heading.shard.name(), folder_of[heading.shard.index], folder));
    } else {
      runs_.add_all(saved);
    }
  }
  std::map<std::size_t, int> lacking;  // by shard
  const std::vector<PlannedRun> planned = plan_.runs();
  for (std::size_t nth = 0; nth < planned.size(); ++nth) {
    if (!runs_.has(planned[nth].digest)) ++lacking[nth % first.shard.count];
  }
  for (const auto& [index, count] : lacking) {
    const std::string name = Shard{index, first.shard.count}.name();
    problems.push_back(
        folder_of.contains(index)
            ? fmt::format("shard {} in '{}' is unfinished, with {} of its runs missing; run it again", name,
                          folder_of[index], count)
            : fmt::format("shard {} is missing", name));
  }
  refuse_to_merge(problems);
}

}  // namespace spinlab
