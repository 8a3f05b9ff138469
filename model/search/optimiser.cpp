#include "search/optimiser.h"

#include <algorithm>
#include <limits>
#include <map>
#include <numeric>

#include "engine/random.h"

namespace spinlab {
namespace {

constexpr double unknown_loss = std::numeric_limits<double>::infinity();
constexpr int survey_share = 4;     // the survey has a quarter of the budget
constexpr int coarsest_stride = 4;  // a descent's first strides are a quarter of each range

class Search {
 public:
  Search(const std::vector<int>& sizes, int budget, const std::function<double(const Steps&)>& loss)
      : sizes_(sizes), budget_(budget), loss_(loss) {}

  Found run(const Steps& first_guess) {
    std::vector<Steps> starts = hypercube(budget_ / survey_share);
    starts.insert(starts.begin(), first_guess);
    std::multimap<double, Steps> by_loss;
    for (const Steps& start : starts) by_loss.emplace(loss_at(start), start);
    for (const auto& [loss, start] : by_loss) descend(start);
    const auto best = std::min_element(seen_.begin(), seen_.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    return {best->first, best->second, static_cast<int>(seen_.size())};
  }

 private:
  double loss_at(const Steps& position) {
    if (const auto found = seen_.find(position); found != seen_.end()) return found->second;
    if (std::ssize(seen_) >= budget_) return unknown_loss;
    return seen_[position] = loss_(position);
  }

  std::vector<Steps> hypercube(int count) {
    std::vector<Steps> positions(count);
    for (const int size : sizes_) {
      std::vector<int> slices(count);
      std::iota(slices.begin(), slices.end(), 0);
      for (int i = count; i > 1; --i) std::swap(slices[i - 1], slices[random_.below(i)]);
      for (int i = 0; i < count; ++i)
        positions[i].push_back(static_cast<int>((slices[i] + random_.fraction()) * size / count));
    }
    return positions;
  }

  void descend(Steps position) {
    const int widest = *std::max_element(sizes_.begin(), sizes_.end());
    for (int parts = coarsest_stride; parts < 2 * std::max(widest, coarsest_stride); parts *= 2) {
      while (improve(position, parts)) {
      }
    }
  }

  // Strides along each axis, and if none helps, along some diagonals, which follow a valley between axes.
  bool improve(Steps& position, int parts) {
    bool improved = false;
    for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
      Steps direction(sizes_.size());
      direction[axis] = 1;
      if (try_both_ways(position, direction, parts)) improved = true;
    }
    for (std::size_t tries = 0; !improved && tries < sizes_.size(); ++tries) {
      Steps direction(sizes_.size());
      direction[tries] = 1;
      const std::size_t other = random_.below(sizes_.size());
      direction[other] = random_.below(2) == 0 ? 1 : -1;
      improved = try_both_ways(position, direction, parts);
    }
    return improved;
  }

  bool try_both_ways(Steps& position, const Steps& direction, int parts) {
    for (const int sign : {1, -1}) {
      Steps moved = position;
      for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
        const int stride = sign * direction[axis] * std::max(1, sizes_[axis] / parts);
        moved[axis] = std::clamp(position[axis] + stride, 0, sizes_[axis] - 1);
      }
      if (loss_at(moved) < loss_at(position)) {
        position = moved;
        return true;
      }
    }
    return false;
  }

  const std::vector<int>& sizes_;
  int budget_;
  const std::function<double(const Steps&)>& loss_;
  Random random_{1};
  std::map<Steps, double> seen_;
};

}  // namespace

Found minimise(const std::vector<int>& sizes, const Steps& first_guess, int budget,
               const std::function<double(const Steps&)>& loss) {
  return Search(sizes, budget, loss).run(first_guess);
}

}  // namespace spinlab
