#pragma once

#include <cstddef>
#include <functional>

#include "experiment/experiment.h"
#include "store/saved_runs.h"

namespace spinlab {

// The heading under which this version of the model saves an experiment's points.
RunsHeading heading_for(const Experiment& experiment, const Shard& shard);

// An experiment with its finished points, as printers see it. A point is read when asked for.
struct Results {
  const Experiment& experiment;
  const SavedRuns& saved;
  Shard shard;

  // With its speedup, unless its baseline is in another shard.
  [[nodiscard]] Summary at(std::size_t index) const;
  // Each of the shard's points, in order.
  void for_each(const std::function<void(const Summary&)>& visit) const;
};

}  // namespace spinlab
