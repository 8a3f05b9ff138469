#include "store/shards.h"

#include <fmt/format.h>

#include "experiment/input/text_file.h"

namespace spinlab {
namespace {

SavedRuns open_shard(const std::string& folder) {
  std::optional<SavedRuns> runs = runs_in(folder);
  if (!runs) {
    throw InputError({}, fmt::format("'{}' is not a folder that `--out` wrote: it has no {} or {}", folder,
                                     points_layout.runs, runs_layout.runs));
  }
  return std::move(*runs);
}

std::string mismatch(const RunsHeading& heading, const RunsHeading& first) {
  if (heading.command != first.command) return "comes from `" + heading.command + "`";
  if (heading.model != first.model) return "ran a different version of the model";
  if (heading.question != first.question || heading.points != first.points)
    return "ran a different experiment, or had other flags";
  // A folder that holds the whole experiment can stand in for any shard.
  const bool neither_is_whole = heading.shard.count > 1 && first.shard.count > 1;
  return neither_is_whole && heading.shard.count != first.shard.count ? "has a different number of shards"
                                                                      : "";
}

[[noreturn]] void refuse_to_merge(const std::vector<std::string>& problems) {
  constexpr std::size_t most_shown = 50;
  std::string text = "cannot use these results:";
  for (std::size_t i = 0; i < std::min(problems.size(), most_shown); ++i) text += "\n  " + problems[i];
  if (problems.size() > most_shown) text += fmt::format("\n  and {} more", problems.size() - most_shown);
  throw InputError({}, text);
}

}  // namespace

std::optional<SavedRuns> runs_in(const std::string& folder) {
  for (const FolderLayout& layout : {points_layout, runs_layout}) {
    const std::string path = folder + "/" + layout.runs;
    if (!is_file(path)) continue;
    std::optional<SavedRuns> runs = SavedRuns::open(path, false);
    if (!runs)
      throw InputError({path, 1}, "spinlab did not write this file, or its first line has been changed");
    return runs;
  }
  return std::nullopt;
}

std::string question_of(const std::string& experiment_yaml, const std::string& flags) {
  return Digest().add(experiment_yaml).add(flags).hex();
}

// One folder is open at a time, as there may be more of them than a process may have files.
Shards::Shards(const std::vector<std::string>& folders)
    : experiment_path_(folders[0] + "/" + points_layout.experiment),
      runs_(SavedRuns::temporary(open_shard(folders[0]).heading())) {
  const RunsHeading& first = runs_.heading();
  for (const std::string& folder : folders) {
    const SavedRuns saved = open_shard(folder);
    const Shard& shard = saved.heading().shard;
    if (saved.damaged_lines() > 0) damage_.push_back(damage_in(folder, saved));
    if (const std::string cause = mismatch(saved.heading(), first); !cause.empty()) {
      problems_.push_back(fmt::format("shard {} in '{}' does not match shard {} in '{}': it {}", shard.name(),
                                      folder, first.shard.name(), folders[0], cause));
    } else if (!folder_of_.emplace(shard.name(), folder).second &&
               (shard.count > 1 || folder_of_[shard.name()] == folder)) {
      problems_.push_back(fmt::format("shard {} is a duplicate: it is in both '{}' and '{}'", shard.name(),
                                      folder_of_[shard.name()], folder));
    } else {
      runs_.add_all(saved);
    }
  }
}

RunsHeading Shards::heading() const {
  RunsHeading whole = runs_.heading();
  whole.shard = Shard();
  return whole;
}

void Shards::copy_to(ResultFolder& folder) const {
  folder.write(folder.layout().experiment, [&](const Sink& out) { out(read_text(experiment_path_)); });
  folder.runs().add_all(runs_);
}

void Shards::require_unchanged(const std::string& flags) const {
  if (question_of(read_text(experiment_path_), flags) != runs_.heading().question)
    refuse_to_merge({"'" + experiment_path_ + "' has been changed since its points were run"});
}

void Shards::require_whole(std::size_t count, const std::function<bool(std::size_t)>& is_saved) const {
  std::vector<std::string> problems = problems_;
  for (Shard shard{0, runs_.heading().shard.count}; shard.index < shard.count; ++shard.index) {
    std::vector<std::size_t> lacking = points_of(shard, count);
    std::erase_if(lacking, is_saved);
    if (lacking.empty()) continue;
    const auto folder = folder_of_.find(shard.name());
    problems.push_back(
        folder == folder_of_.end()
            ? fmt::format("shard {} is missing", shard.name())
            : fmt::format("shard {} in '{}' is unfinished, with {} of its runs missing; run it again",
                          shard.name(), folder->second, lacking.size()));
  }
  if (problems.empty()) return;
  problems.insert(problems.end(), damage_.begin(), damage_.end());
  refuse_to_merge(problems);
}

}  // namespace spinlab
