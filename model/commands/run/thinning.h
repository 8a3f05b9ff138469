#pragma once

#include <cstddef>
#include <vector>

namespace spinlab {

// The indices, in order, of at most `most` points of a grid whose last axis varies fastest. They form a whole
// grid themselves: the longest axes lose values, evenly, keeping their first and last while they can.
std::vector<std::size_t> thinned_grid(const std::vector<std::size_t>& axis_sizes, std::size_t most);

}  // namespace spinlab
