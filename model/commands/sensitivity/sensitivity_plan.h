#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "experiment/experiment.h"
#include "experiment/uncertain_keys.h"
#include "store/saved_runs.h"

namespace spinlab {

inline constexpr int default_draws = 32;
inline constexpr int most_draws = 10'000;

struct SensitivityRequest {
  int draws = default_draws;      // how many variations move all the keys together
  std::vector<std::string> only;  // keys or groups, such as "machine"; if there are none, all move
  bool is_from_1_0 = false;       // whether the plan must be the one that version 1.0 made, to merge its runs
};

// One way to move the uncertain keys, which is the same for every point.
struct Variation {
  std::string key;        // the one that moves alone, or empty for a draw
  std::size_t which = 0;  // of that key's extremes, or of the draws
};

// The runs that a sensitivity analysis needs. None depends on another's result, so they can be sharded.
class SensitivityPlan {
 public:
  // Throws an InputError for a bad range, or too many runs.
  SensitivityPlan(Experiment experiment, SensitivityRequest request);

  [[nodiscard]] const Experiment& experiment() const { return experiment_; }
  [[nodiscard]] const SensitivityRequest& request() const { return request_; }
  [[nodiscard]] const std::vector<Variation>& variations() const { return variations_; }
  // Each key that moves at any point, as the first such point has it.
  [[nodiscard]] const std::vector<UncertainKey>& all_keys() const { return all_keys_; }
  // Null if the point has no such key, or it is not in doubt there.
  [[nodiscard]] const UncertainKey* key_of(std::size_t point, const std::string& name) const;
  // Keys that are in doubt, but stay as they are for want of a range.
  [[nodiscard]] const std::vector<std::string>& unmoved() const { return unmoved_; }

  // The digest of a point's run as the experiment has it.
  [[nodiscard]] const std::string& nominal(std::size_t point) const { return nominal_[point]; }
  // The same under a variation. It is the nominal one if the variation changes nothing there.
  [[nodiscard]] std::string digest(std::size_t point, const Variation& variation) const;
  // Each run once, the nominal ones first. They refer to this plan.
  [[nodiscard]] std::vector<PlannedRun> runs(const Shard& shard = {}) const;

 private:
  void add_point(const Point& point);
  void check_words(std::size_t point, const UncertainKey& key) const;
  [[nodiscard]] std::vector<Node::Entry> changes(std::size_t point, const Variation& variation) const;
  [[nodiscard]] Point build(std::size_t point, const Variation& variation) const;

  Experiment experiment_;
  SensitivityRequest request_;
  std::vector<std::vector<UncertainKey>> keys_;  // by point
  std::vector<UncertainKey> all_keys_;
  std::vector<std::string> nominal_;
  std::vector<Variation> variations_;
  std::vector<std::string> unmoved_;
};

}  // namespace spinlab
