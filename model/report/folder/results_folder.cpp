#include "report/folder/results_folder.h"

#include <array>

#include "experiment/input/yaml.h"
#include "report/pages/run_page.h"
#include "report/results/formats.h"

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

std::vector<std::string> listed_names() {
  std::vector<std::string> names{experiment_file};
  for (const ResultFile& file : result_files) names.emplace_back(file.name);
  return names;
}

}  // namespace

ResultsFolder::ResultsFolder(const std::string& path, const Experiment& experiment, SavedHeading heading)
    : folder_(path, listed_names()), heading_(std::move(heading)) {
  if (folder_.has(points_file)) {
    saved_ = SavedPoints::open(folder_.path_of(points_file), true);
    if (!saved_) folder_.refuse_to_overwrite(points_file);
    if (saved_->heading().model != heading_.model) why_stale_ = "another version of the model";
    if (saved_->heading().experiment != heading_.experiment) why_stale_ = "another experiment";
  }
  if (!saved_ || !why_stale_.empty()) {
    // An interrupted run must not leave the old results beside the new experiment.
    for (const ResultFile& file : result_files) folder_.remove(file.name);
    folder_.write_unlisted(points_file, [&](const Sink& out) { out(saved_line(heading_)); });
    saved_ = SavedPoints::open(folder_.path_of(points_file), true);
  }
  folder_.write(experiment_file, [&](const Sink& out) { out(to_yaml(experiment.resolved())); });
}

void ResultsFolder::finish(const Results& results) {
  folder_.write_unlisted(points_file, [&](const Sink& out) { saved_->write_in_order(heading_, out); });
  for (const ResultFile& file : result_files) {
    folder_.write(file.name, [&](const Sink& out) { file.write(results, out); });
  }
}

}  // namespace spinlab
