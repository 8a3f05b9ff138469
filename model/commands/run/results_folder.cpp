#include "commands/run/results_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "commands/run/run_page.h"
#include "experiment/input/yaml.h"
#include "output/formats.h"
#include "store/reuse.h"

namespace spinlab {
namespace {

struct ResultFile {
  const char* name;
  void (*write)(const Results&, const Sink&);
};

// Every file that is made from the finished points.
constexpr std::array result_files{
    ResultFile{"results.json", write_json},
    ResultFile{"results.csv", write_csv},
    ResultFile{"report.html", write_run_page},
};

}  // namespace

ResultsFolder::ResultsFolder(const std::string& path, const Experiment& experiment, SavedHeading heading,
                             Warn warn)
    : folder_(path, {}), experiment_(experiment), heading_(std::move(heading)), warn_(std::move(warn)) {
  if (folder_.has(points_file)) {
    saved_ = SavedPoints::open(folder_.path_of(points_file), true);
    if (!saved_) folder_.refuse_to_overwrite(points_file);
    // The points show that the folder is ours, even if it was copied without its hidden list.
    folder_.claim_if_unlisted([this](const std::string& name, const std::string& aside) {
      warn_(fmt::format("'{}' has no .spinlab to show whether {} was edited, so the old one is now in '{}'",
                        folder_.path(), name, aside));
    });
  }
  folder_.check_ours(experiment_file);
  for (const ResultFile& file : result_files) folder_.check_ours(file.name);

  if (const std::string why = why_superseded(); !why.empty()) {
    start_afresh(why);
  } else {
    if (saved_->damaged_lines() > 0) warn_(damage_in(path, *saved_));
    keep_other_shards();
  }
  folder_.write(experiment_file, [&](const Sink& out) { out(to_yaml(experiment.resolved())); });
}

// The model comes first, since another one may also write the same experiment differently.
std::string ResultsFolder::why_superseded() const {
  if (!saved_) return "a run whose points are gone";
  const SavedHeading& old = saved_->heading();
  if (old.model != heading_.model)
    return fmt::format("another version of the model ({}, not {})", old.model, heading_.model);
  return old.experiment != heading_.experiment || old.points != heading_.points
             ? "another experiment, or this one before a change"
             : "";
}

void ResultsFolder::start_afresh(const std::string& why) {
  std::string aside;
  // The points go last, so that after a crash the rest of the move still happens.
  for (const char* name :
       {result_files[0].name, result_files[1].name, result_files[2].name, experiment_file, points_file}) {
    if (folder_.has(name)) aside = folder_.set_aside(name);
  }
  if (!aside.empty())
    warn_(fmt::format("'{}' held results from {}; they are now in '{}'", folder_.path(), why, aside));
  folder_.write_unlisted(points_file, [&](const Sink& out) { out(saved_line(heading_)); });
  saved_ = SavedPoints::open(folder_.path_of(points_file), true);
}

// One shard's results must not take the place of another's.
void ResultsFolder::keep_other_shards() {
  const Shard& old = saved_->heading().shard;
  if (heading_.shard.count == 1 || old.name() == heading_.shard.name() || holds_every_shard()) return;
  std::string aside;
  for (const ResultFile& file : result_files) {
    if (folder_.has(file.name)) aside = folder_.set_aside(file.name);
  }
  if (!aside.empty()) {
    warn_(
        fmt::format("'{}' held the results of shard {}; they are now in '{}'. Give each shard its own folder",
                    folder_.path(), old.name(), aside));
  }
}

bool ResultsFolder::holds_every_shard() const {
  return points_of(heading_.shard, heading_.points).size() < heading_.points &&
         std::ranges::all_of(
             points_of(Shard(), heading_.points), [&](std::size_t index) { return saved_->has(index); });
}

void ResultsFolder::reuse_superseded_points() {
  for (const std::string& aside : folder_.folders_aside())
    reuse_points(aside + "/" + points_file, experiment_, heading_.shard, *saved_);
}

void ResultsFolder::finish() {
  if (holds_every_shard()) {
    warn_(fmt::format(
        "'{}' has every point of the experiment, so its files hold them all, and not only shard {}",
        folder_.path(), heading_.shard.name()));
    heading_.shard = Shard();
  }
  folder_.write_unlisted(points_file, [&](const Sink& out) { saved_->write_in_order(heading_, out); });
  const Results results{experiment_, *saved_, heading_.shard};
  for (const ResultFile& file : result_files) {
    folder_.write(file.name, [&](const Sink& out) { file.write(results, out); });
  }
}

}  // namespace spinlab
