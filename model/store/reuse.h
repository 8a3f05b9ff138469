#pragma once

#include <string>

#include "store/results.h"

namespace spinlab {

// Adds to `saved` each of the shard's missing points that the same model ran, with the same digest, for the
// points file at `path`. A point that failed is not taken, since its reason quotes names and lines that may
// have changed.
void reuse_points(const std::string& path, const Experiment& experiment, const Shard& shard,
                  SavedPoints& saved);

}  // namespace spinlab
