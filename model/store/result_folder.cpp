#include "store/result_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "store/migration.h"

namespace spinlab {

std::string damage_in(const std::string& path, const SavedRuns& runs) {
  return fmt::format(
      "'{}' has been edited or damaged: {} of its lines fail their checksums, and are not used", path,
      runs.damaged_lines());
}

ResultFolder::ResultFolder(const std::optional<std::string>& path, const FolderLayout& layout,
                           RunsHeading heading, Warn warn)
    : layout_(layout), heading_(std::move(heading)), warn_(std::move(warn)) {
  if (!path) {
    runs_ = SavedRuns::temporary(heading_);
    return;
  }
  folder_.emplace(*path);
  adopt_measurements(*folder_);
  open_runs();
  for (const char* name : {layout_.experiment, layout_.json, layout_.csv, layout_.extra})
    folder_->check_ours(name);

  if (const std::string why = why_superseded(); !why.empty()) {
    set_aside(layout_.all(), why);
    runs_ = SavedRuns::temporary(heading_);
  } else if (const Shard old = runs_->heading().shard;
             heading_.shard.count > 1 && old.name() != heading_.shard.name() && !holds_every_shard()) {
    set_aside({layout_.json, layout_.csv, layout_.extra}, "the results of shard " + old.name());
  }
  if (runs_->damaged_lines() > 0) warn_(damage_in(folder_->path_of(layout_.runs), *runs_));
  rewrite_runs();
  for (const std::string& aside : folder_->folders_aside()) {
    const std::string file = aside + "/" + layout_.runs;
    const std::optional<SavedRuns> earlier = is_file(file) ? SavedRuns::open(file, false) : std::nullopt;
    if (earlier && earlier->heading().model == heading_.model) runs_->reuse(*earlier);
  }
}

void ResultFolder::open_runs() {
  for (const FolderLayout& other : {points_layout, runs_layout}) {
    const bool shares_names =
        std::string_view(other.json) == layout_.json && std::string_view(other.runs) != layout_.runs;
    const auto theirs = shares_names && folder_->has(other.runs)
                            ? SavedRuns::open(folder_->path_of(other.runs), false)
                            : std::nullopt;
    if (theirs) {
      throw InputError({}, fmt::format("'{}' holds the results of `spinlab {}`; choose another folder",
                                       folder_->path(), theirs->heading().command));
    }
  }
  if (!folder_->has(layout_.runs)) return;
  runs_ = SavedRuns::open(folder_->path_of(layout_.runs), false);
  if (!runs_) folder_->refuse_to_overwrite(layout_.runs);
  // The runs show that the folder is ours, even if it was copied without its hidden list.
  folder_->claim_if_unlisted([this](const std::string& name, const std::string& aside) {
    warn_(fmt::format("'{}' has no .spinlab to show whether {} was edited, so the old one is now in '{}'",
                      folder_->path(), name, aside));
  });
}

// The model comes first, since another one may also write the same experiment differently.
std::string ResultFolder::why_superseded() const {
  if (!runs_ || heading_.question.empty()) return "earlier results";
  const RunsHeading& old = runs_->heading();
  if (old.model != heading_.model)
    return fmt::format("results from another version of the model ({}, not {})", old.model, heading_.model);
  const bool is_same =
      old.command == heading_.command && old.question == heading_.question && old.points == heading_.points;
  return is_same ? "" : "results from another experiment or command, or from this one before a change";
}

// The runs go last, so that after a crash the rest of the move still happens.
void ResultFolder::set_aside(const std::vector<std::string>& names, const std::string& why) {
  std::string aside;
  for (const std::string& name : names) {
    if (folder_->has(name)) aside = folder_->set_aside(name);
  }
  if (!aside.empty()) warn_(fmt::format("'{}' held {}; they are now in '{}'", folder_->path(), why, aside));
}

bool ResultFolder::holds_every_shard() const {
  return points_of(heading_.shard, heading_.points).size() < heading_.points &&
         std::ranges::all_of(
             points_of(Shard(), heading_.points), [&](std::size_t index) { return runs_->has_point(index); });
}

void ResultFolder::rewrite_runs() {
  folder_->write_unlisted(layout_.runs, [&](const Sink& out) { runs_->write_in_order(heading_, out); });
  *runs_ = std::move(*SavedRuns::open(folder_->path_of(layout_.runs), true));
}

void ResultFolder::write(const std::string& name, const Writer& writer) {
  if (folder_) folder_->write(name, writer);
}

void ResultFolder::write_experiment(const Experiment& experiment) {
  write(layout_.experiment, [&](const Sink& out) { out(to_yaml(experiment.resolved())); });
}

Shard ResultFolder::finish_runs() {
  if (!folder_) return heading_.shard;
  if (holds_every_shard()) {
    warn_(fmt::format(
        "'{}' has every point of the experiment, so its files hold them all, and not only shard {}",
        folder_->path(), heading_.shard.name()));
    heading_.shard = Shard();
  }
  rewrite_runs();
  return heading_.shard;
}

}  // namespace spinlab
