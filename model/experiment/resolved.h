#pragma once

#include <vector>

#include "experiment/grid.h"
#include "experiment/point.h"

namespace spinlab {

// An experiment file with the same points as `document`, which names no other file and relies on no default
// that all points share. Resolving it again changes nothing.
Node resolve(const Node& document, const Grid& grid, const std::vector<PointParam>& constants);

}  // namespace spinlab
