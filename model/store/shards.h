#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "store/result_folder.h"

namespace spinlab {

// The runs in a folder that `--out` wrote, or nothing if it has none.
std::optional<SavedRuns> runs_in(const std::string& folder);

// The digest of an experiment's saved text, and of whatever else decides its results.
std::string question_of(const std::string& experiment_yaml, const std::string& flags = "");

// The folders that the shards of one command wrote, joined.
class Shards {
 public:
  // Throws an InputError if one is no such folder.
  explicit Shards(const std::vector<std::string>& folders);

  [[nodiscard]] const SavedRuns& runs() const { return runs_; }
  // That of the whole, with the model that made the runs.
  [[nodiscard]] RunsHeading heading() const;
  [[nodiscard]] const std::string& experiment_path() const { return experiment_path_; }

  // Throws an InputError if the saved experiment has been edited. `flags` is as for question_of.
  void require_unchanged(const std::string& flags = "") const;
  // Throws an InputError that names each missing, unfinished, duplicate or mismatched shard. Of the `count`
  // runs that the command needs, `is_saved` says whether the nth is here.
  void require_whole(std::size_t count, const std::function<bool(std::size_t)>& is_saved) const;
  // Gives `folder`, which has this heading(), the runs and the experiment's file as it was saved.
  void copy_to(ResultFolder& folder) const;

 private:
  std::string experiment_path_;
  SavedRuns runs_;
  std::map<std::string, std::string> folder_of_;  // by the shard's name
  std::vector<std::string> problems_;
  std::vector<std::string> damage_;
};

}  // namespace spinlab
