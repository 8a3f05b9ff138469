#pragma once

#include <vector>

#include "experiment/loading/grid.h"
#include "experiment/point.h"

namespace spinlab {

// An experiment file with the same points as `document`, which names no other file and relies on no default
// that all points share. Resolving it again changes nothing. `lock_kinds` are the user's locks that code
// names.
Node resolve(const Node& document, Origin origin, const Grid& grid, const std::vector<PointParam>& constants,
             const std::vector<Node::Entry>& lock_kinds);

}  // namespace spinlab
