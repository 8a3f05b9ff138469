#include "store/results.h"

#include <fmt/format.h>

#include <map>

#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "experiment/version.h"

namespace spinlab {
namespace {

SavedPoints open_shard(const std::string& folder) {
  const std::string path = folder + "/" + points_file;
  if (!is_file(path))
    throw InputError(
        {}, "'" + folder + "' is not a folder that `spinlab run --out` wrote: it has no " + points_file);
  auto saved = SavedPoints::open(path, false);
  if (!saved)
    throw InputError({path, 1}, "spinlab did not write this file, or its first line has been changed");
  return std::move(*saved);
}

std::string mismatch(const SavedHeading& heading, const SavedHeading& first) {
  if (heading.model != first.model) return "ran a different version of the model";
  if (heading.experiment != first.experiment || heading.points != first.points)
    return "ran a different experiment";
  // A folder that holds the whole experiment can stand in for any shard.
  const bool neither_is_whole = heading.shard.count > 1 && first.shard.count > 1;
  return neither_is_whole && heading.shard.count != first.shard.count ? "has a different number of shards"
                                                                      : "";
}

}  // namespace

void refuse_to_merge(const std::vector<std::string>& problems) {
  constexpr std::size_t most_shown = 50;
  if (problems.empty()) return;
  std::string text = "cannot merge:";
  for (std::size_t i = 0; i < std::min(problems.size(), most_shown); ++i) text += "\n  " + problems[i];
  if (problems.size() > most_shown) text += fmt::format("\n  and {} more", problems.size() - most_shown);
  throw InputError({}, text);
}

SavedHeading heading_for(const Experiment& experiment, const Shard& shard) {
  return {std::string(model_version()), Digest().add(to_yaml(experiment.resolved())).hex(), experiment.size(),
          shard};
}

std::string damage_in(const std::string& folder, const SavedPoints& saved) {
  return fmt::format(
      "'{}/{}' has been edited or damaged: {} of its lines fail their checksums, and are not used", folder,
      points_file, saved.damaged_lines());
}

std::vector<std::size_t> points_of(const Shard& shard, std::size_t points) {
  std::vector<std::size_t> indices;
  for (std::size_t index = shard.index; index < points; index += shard.count) indices.push_back(index);
  return indices;
}

Summary Results::at(std::size_t index) const {
  Summary summary = saved.at(index);
  const auto baseline = experiment.baseline_of(index);
  if (baseline && saved.has(*baseline)) compare_with_baseline(summary, saved.at(*baseline));
  return summary;
}

void Results::for_each(const std::function<void(const Summary&)>& visit) const {
  for (const std::size_t index : points_of(shard, experiment.size())) visit(at(index));
}

// One folder is open at a time, as there may be more of them than a process may have files.
ShardFolders::ShardFolders(const std::vector<std::string>& folders)
    : experiment_path_(folders[0] + "/" + experiment_file),
      all_(SavedPoints::temporary(open_shard(folders[0]).heading())) {
  std::vector<std::string> problems;
  if (Digest().add(read_text(experiment_path_)).hex() != heading().experiment) {
    problems.push_back("'" + experiment_path_ + "' has been changed since its points were run");
  }
  std::map<std::string, std::string> folder_of;
  std::vector<std::string> damage;
  for (const std::string& folder : folders) {
    const SavedPoints saved = open_shard(folder);
    const Shard& shard = saved.heading().shard;
    if (saved.damaged_lines() > 0) damage.push_back(damage_in(folder, saved));
    if (const std::string cause = mismatch(saved.heading(), heading()); !cause.empty()) {
      problems.push_back(fmt::format("shard {} in '{}' does not match shard {} in '{}': it {}", shard.name(),
                                     folder, heading().shard.name(), folders[0], cause));
    } else if (!folder_of.emplace(shard.name(), folder).second &&
               (shard.count > 1 || folder_of[shard.name()] == folder)) {
      problems.push_back(fmt::format("shard {} is a duplicate: it is in both '{}' and '{}'", shard.name(),
                                     folder_of[shard.name()], folder));
    } else {
      for (std::size_t index = 0; index < heading().points; ++index) {
        if (saved.has(index) && !all_.has(index)) all_.add_line(index, saved.line_at(index));
      }
    }
  }
  for (Shard shard{0, heading().shard.count}; shard.index < shard.count; ++shard.index) {
    std::vector<std::size_t> lacking = points_of(shard, heading().points);
    std::erase_if(lacking, [&](std::size_t index) { return all_.has(index); });
    if (lacking.empty()) continue;
    problems.push_back(
        folder_of.contains(shard.name())
            ? fmt::format("shard {} in '{}' is unfinished, with {} of its points missing; run it again",
                          shard.name(), folder_of[shard.name()], lacking.size())
            : fmt::format("shard {} is missing", shard.name()));
  }
  if (!problems.empty()) problems.insert(problems.end(), damage.begin(), damage.end());
  refuse_to_merge(problems);
}

void ShardFolders::copy_to(SavedPoints& saved) const {
  for (std::size_t index = 0; index < heading().points; ++index) {
    if (!saved.has(index)) saved.add_line(index, all_.line_at(index));
  }
}

}  // namespace spinlab
