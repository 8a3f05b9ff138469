#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "experiment/loading/grid.h"
#include "simulation/run_spec.h"

namespace spinlab {

// A key that the experiment sets, and that changes none of its points.
struct IdleKey {
  std::string key;
  Place place;
  std::string cause;
};

// Finds the idle keys. Those inside a whole definition are not judged, since `show` and saved results write
// out every key. Nor is a key that is given the value that it has anyway.
class KeyEffects {
 public:
  // `spec` was built from `layers`. `part` gives one of its parts, with every key applied.
  using PartOf = std::function<Part(PartKind)>;
  void add_point(const Grid& grid, const std::vector<const Layer*>& layers, const RunSpec& spec,
                 const PartOf& part);
  // For a search, whose settings are the points of one question.
  void add(const KeyEffects& other);

  [[nodiscard]] std::vector<IdleKey> idle() const;

 private:
  class PointJudge;

  std::set<std::string> effective_;
  std::map<std::string, IdleKey> idle_;
};

}  // namespace spinlab
