#pragma once

#include <optional>
#include <string>

#include "experiment/saving/output_folder.h"
#include "experiment/saving/results.h"

namespace spinlab {

// What `run --out` and `merge --out` write: the experiment, its points as they finish, and then the results.
class ResultsFolder {
 public:
  // Keeps the points already there if they have the same experiment and model as `heading`.
  // Throws an InputError, having changed nothing, if a file that spinlab did not write is in the way.
  ResultsFolder(const std::string& path, const Experiment& experiment, SavedHeading heading);

  [[nodiscard]] SavedPoints& saved() { return *saved_; }
  // If the folder held other points, why they could not be used.
  [[nodiscard]] const std::string& why_stale() const { return why_stale_; }

  // Once all the shard's points are saved.
  void finish(const Results& results);

 private:
  OutputFolder folder_;
  SavedHeading heading_;
  std::optional<SavedPoints> saved_;
  std::string why_stale_;
};

}  // namespace spinlab
