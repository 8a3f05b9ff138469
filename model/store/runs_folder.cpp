#include "store/runs_folder.h"

#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "store/results.h"

namespace spinlab {
namespace {

constexpr const char* json_file = "results.json";
constexpr const char* csv_file = "results.csv";
constexpr const char* page_file = "report.html";

}  // namespace

RunsFolder::RunsFolder(const std::string& path, RunsHeading heading,
                       const std::function<void(const std::string&)>& warn)
    : folder_(path, {}), heading_(std::move(heading)) {
  if (folder_.has(points_file))
    throw InputError({}, "'" + path + "' holds the results of `spinlab run`; choose another folder");
  if (folder_.has(runs_file)) {
    saved_ = SavedRuns::open(folder_.path_of(runs_file), false);
    if (!saved_) folder_.refuse_to_overwrite(runs_file);
    folder_.claim_if_unlisted([warn](const std::string& name, const std::string& aside) {
      warn("there is no .spinlab to show whether " + name + " was edited, so the old one is now in '" +
           aside + "'");
    });
  }
  std::vector<std::string> names{json_file, csv_file, page_file, experiment_file};
  for (const std::string& name : names) folder_.check_ours(name);

  const RunsHeading old = saved_ ? saved_->heading() : RunsHeading();
  if (old.model != heading_.model) {
    names.emplace_back(runs_file);
    saved_ = SavedRuns::temporary();
  } else if (old.question == heading_.question && old.shard.name() == heading_.shard.name()) {
    names.clear();
  }
  std::string aside;
  for (const std::string& name : names) {
    if (folder_.has(name)) aside = folder_.set_aside(name);
  }
  if (!aside.empty()) {
    warn("'" + path + "' held results from another " +
         (old.model != heading_.model ? "version of the model" : "command") + "; they are now in '" + aside +
         "'");
  }
  rewrite_runs();
}

void RunsFolder::rewrite_runs() {
  folder_.write_unlisted(runs_file, [&](const Sink& out) { saved_->write_in_order(heading_, out); });
  *saved_ = std::move(*SavedRuns::open(folder_.path_of(runs_file), true));
}

void RunsFolder::write_experiment(const Experiment& experiment) {
  folder_.write(experiment_file, [&](const Sink& out) { out(to_yaml(experiment.resolved())); });
}

void RunsFolder::finish(const Writers& writers) {
  rewrite_runs();
  if (writers.json) folder_.write(json_file, writers.json);
  if (writers.csv) folder_.write(csv_file, writers.csv);
  if (writers.page) folder_.write(page_file, writers.page);
}

bool holds_runs(const std::string& folder) {
  return is_file(folder + "/" + runs_file) && !is_file(folder + "/" + points_file);
}

}  // namespace spinlab
