#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "experiment/experiment.h"
#include "store/saved_points.h"

namespace spinlab {

inline constexpr const char* experiment_file = "experiment.yaml";
inline constexpr const char* points_file = "points.jsonl";

// The heading under which this version of the model saves these points.
SavedHeading heading_for(const Experiment& experiment, const Shard& shard);

// What to tell the user of a folder whose points have damaged lines.
std::string damage_in(const std::string& folder, const SavedPoints& saved);

// The indices of a shard's points, in order.
std::vector<std::size_t> points_of(const Shard& shard, std::size_t points);

// An experiment with its finished points, as the writers of results see it. A point is read when asked for.
struct Results {
  const Experiment& experiment;
  const SavedPoints& saved;
  Shard shard;

  // With its speedup, unless its baseline is in another shard.
  [[nodiscard]] Summary at(std::size_t index) const;
  // Each of the shard's points, in order.
  void for_each(const std::function<void(const Summary&)>& visit) const;
};

// Throws an InputError that lists the problems, if there are any.
void refuse_to_merge(const std::vector<std::string>& problems);

// The folders of one experiment's shards.
class ShardFolders {
 public:
  // Throws an InputError that names each missing, unfinished, duplicate or mismatched shard.
  explicit ShardFolders(const std::vector<std::string>& folders);

  [[nodiscard]] const std::string& experiment_path() const { return experiment_path_; }
  [[nodiscard]] const SavedHeading& heading() const { return all_.heading(); }
  void copy_to(SavedPoints& saved) const;

 private:
  std::string experiment_path_;
  SavedPoints all_;
};

}  // namespace spinlab
