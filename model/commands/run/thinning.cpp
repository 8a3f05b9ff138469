#include "commands/run/thinning.h"

#include <algorithm>
#include <functional>
#include <numeric>

namespace spinlab {

std::vector<std::size_t> thinned_grid(const std::vector<std::size_t>& axis_sizes, std::size_t most) {
  std::vector<std::size_t> kept = axis_sizes;
  while (std::accumulate(kept.begin(), kept.end(), std::size_t{1}, std::multiplies<>()) > most) {
    --*std::max_element(kept.begin(), kept.end());
  }
  std::vector<std::size_t> indices{0};
  for (std::size_t axis = 0; axis < axis_sizes.size(); ++axis) {
    std::vector<std::size_t> longer;
    for (const std::size_t outer : indices) {
      for (std::size_t i = 0; i < kept[axis]; ++i) {
        const std::size_t value = i == 0 ? 0 : i * (axis_sizes[axis] - 1) / (kept[axis] - 1);
        longer.push_back(outer * axis_sizes[axis] + value);
      }
    }
    indices = std::move(longer);
  }
  return indices;
}

}  // namespace spinlab
