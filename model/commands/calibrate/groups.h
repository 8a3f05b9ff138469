#pragma once

#include <vector>

#include "commands/calibrate/latency_matrix.h"

// Ways to group the rows of a latency matrix. None depends on how the rows are numbered.
namespace spinlab {

using Group = std::vector<int>;  // in rising order
using Groups = std::vector<Group>;

// The other rows that `row` was measured against, the nearest first.
std::vector<int> by_distance(const LatencyMatrix& matrix, int row);

// views[i] is the group in which row i would put itself. A group stands if all its members name it, and
// any other row stays alone.
Groups agreed_groups(const std::vector<Group>& views);

// The groupings that a gap in all the latencies sets apart, the finest first.
std::vector<Groups> find_levels(const LatencyMatrix& matrix);

// Small groups that a gap in each member's own latencies sets apart, wherever that gap lies.
Groups close_groups(const LatencyMatrix& matrix);

// Small groups whose members are further from each other than from the rest. The efficiency cores of Intel's
// hybrid chips show so, since their shared cache is slow to pass a line between them.
Groups slow_groups(const LatencyMatrix& matrix);

// The half of the rows that lie closest together, and the other half.
Groups nearest_half(const LatencyMatrix& matrix);

}  // namespace spinlab
