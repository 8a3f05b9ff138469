#pragma once

#include <functional>
#include <optional>
#include <string>

#include "store/output_folder.h"
#include "store/results.h"

namespace spinlab {

// What `run --out` and `merge --out` write: the experiment, its points as they finish, and then the results.
// Nothing is deleted: whatever these supersede moves to a folder inside.
class ResultsFolder {
 public:
  using Warn = std::function<void(const std::string&)>;

  // Keeps the points already there if they have the same experiment and model as `heading`.
  // Throws an InputError, having changed nothing, if a file that spinlab did not write is in the way.
  ResultsFolder(const std::string& path, const Experiment& experiment, SavedHeading heading, Warn warn);

  [[nodiscard]] SavedPoints& saved() { return *saved_; }

  // Saves each of the shard's missing points whose run is among the superseded results.
  void reuse_superseded_points();

  // Once all the shard's points are saved.
  void finish();

 private:
  [[nodiscard]] std::string why_superseded() const;
  void start_afresh(const std::string& why);
  void keep_other_shards();
  [[nodiscard]] bool holds_every_shard() const;

  OutputFolder folder_;
  const Experiment& experiment_;
  SavedHeading heading_;
  Warn warn_;
  std::optional<SavedPoints> saved_;
};

}  // namespace spinlab
