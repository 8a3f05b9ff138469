#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/runs_folder.h"

// What `sensitivity` and `search` share.
namespace spinlab {

// Where a command's runs go: into the folder that --out names, or else nowhere lasting.
class RunsDestination {
 public:
  RunsDestination(const std::optional<std::string>& out, const RunsHeading& heading);

  [[nodiscard]] SavedRuns& saved() { return folder_ ? folder_->saved() : *temporary_; }
  void write_experiment(const Experiment& experiment);
  void finish(const RunsFolder::Writers& writers);

 private:
  std::optional<RunsFolder> folder_;
  std::optional<SavedRuns> temporary_;
};

// "This takes 600 runs: roughly 56 s of CPU time, or 28 s with 2 jobs." `sample` stands for them all.
void tell_cost(const std::string& opening, double runs, const std::vector<PlannedRun>& sample,
               const RunOptions& options);

// `merge`, for the folders that `sensitivity --shard` wrote. Returns the ExitCode.
int merge_sensitivity(const std::vector<std::string>& folders, const std::string& out,
                      const std::string& format);

// The line with which `run` ends, if the experiment's machine has estimates that `sensitivity` would move.
void tell_of_estimates(const Experiment& experiment);

}  // namespace spinlab
