#include "numerics/optimiser.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <span>

#include "engine/random.h"
#include "engine/transformed.h"

namespace spinlab {
namespace {

constexpr double unknown_loss = std::numeric_limits<double>::infinity();
constexpr int survey_share = 4;  // the survey has a quarter of the budget

class Minimiser {
 public:
  Minimiser(const Minimisation& problem, const BatchLoss& losses)
      : problem_(problem), sizes_(problem.sizes), losses_(losses) {}

  Found run() {
    std::vector<Steps> starts = fits_in_budget()
                                    ? whole_lattice()
                                    : hypercube(problem_.survey.value_or(problem_.budget / survey_share));
    starts.insert(starts.begin(), problem_.first_guesses.begin(), problem_.first_guesses.end());
    work_out(starts, problem_.budget);
    std::multimap<double, Steps> by_loss;
    for (const Steps& start : starts) by_loss.emplace(loss_at(start), start);
    for (const auto& [loss, start] : by_loss) descend(start);
    const auto best = std::min_element(seen_.begin(), seen_.end(),
                                       [](const auto& a, const auto& b) { return a.second < b.second; });
    return {best->first, best->second, evaluations_, seen_};
  }

 private:
  // Asks for the first few of these that are not known.
  void work_out(std::span<const Steps> positions, int most) {
    std::vector<Steps> batch;
    for (const Steps& position : positions) {
      if (std::ssize(batch) < most && known_.emplace(position, unknown_loss).second)
        batch.push_back(position);
    }
    if (batch.empty()) return;
    const std::vector<double> losses = losses_(batch);
    for (std::size_t i = 0; i < batch.size(); ++i) known_[batch[i]] = losses[i];
  }

  double loss_at(const Steps& position) {
    if (const auto found = seen_.find(position); found != seen_.end()) return found->second;
    if (evaluations_ >= problem_.budget) return unknown_loss;
    work_out({&position, 1}, 1);
    const double loss = known_[position];
    if (!std::isnan(loss)) ++evaluations_;
    return seen_[position] = std::isnan(loss) ? unknown_loss : loss;
  }

  [[nodiscard]] bool fits_in_budget() const {
    return std::accumulate(sizes_.begin(), sizes_.end(), 1.0, std::multiplies()) <= problem_.budget;
  }

  [[nodiscard]] std::vector<Steps> whole_lattice() const {
    std::vector<Steps> positions(std::accumulate(sizes_.begin(), sizes_.end(), 1, std::multiplies()));
    for (int i = 0; i < std::ssize(positions); ++i) {
      int rest = i;
      for (const int size : sizes_) {
        positions[i].push_back(rest % size);
        rest /= size;
      }
    }
    return positions;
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
    if (sizes_.empty()) return;
    const int widest = *std::max_element(sizes_.begin(), sizes_.end());
    for (int parts = problem_.strides; parts < 2 * std::max(widest, problem_.strides); parts *= 2) {
      while (loss_at(position) > problem_.good_enough && (leap(position) || improve(position, parts))) {
      }
    }
  }

  bool leap(Steps& position) {
    const auto landing = problem_.leap ? problem_.leap(position, seen_) : std::nullopt;
    return landing && move_to_first_better(position, {*landing}, 1);
  }

  // Strides along each axis, and if none helps, along some diagonals, which follow a valley between axes.
  bool improve(Steps& position, int parts) {
    bool improved = false;
    for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
      std::vector<Steps> moves = along(position, axis, parts);
      const std::size_t needed = moves.size();
      for (std::size_t later = axis + 1; later < sizes_.size() && std::ssize(moves) < problem_.batch;
           ++later) {
        for (Steps& move : along(position, later, parts)) moves.push_back(std::move(move));
      }
      if (move_to_first_better(position, moves, needed)) improved = true;
    }
    for (std::size_t tries = 0; !improved && tries < sizes_.size(); ++tries) {
      Steps direction(sizes_.size());
      direction[tries] = 1;
      const std::size_t other = random_.below(sizes_.size());
      direction[other] = random_.below(2) == 0 ? 1 : -1;
      improved = move_to_first_better(position, both_ways(position, direction, parts), 2);
    }
    return improved;
  }

  [[nodiscard]] std::vector<Steps> along(const Steps& position, std::size_t axis, int parts) const {
    if (axis < problem_.unordered.size() && problem_.unordered[axis]) {
      std::vector<Steps> moves(sizes_[axis], position);
      for (int step = 0; step < sizes_[axis]; ++step) moves[step][axis] = step;
      return moves;
    }
    Steps direction(sizes_.size());
    direction[axis] = 1;
    return both_ways(position, direction, parts);
  }

  [[nodiscard]] std::vector<Steps> both_ways(const Steps& position, const Steps& direction, int parts) const {
    std::vector<Steps> moves(2, position);
    for (std::size_t axis = 0; axis < sizes_.size(); ++axis) {
      const int stride = direction[axis] * std::max(1, sizes_[axis] / parts);
      moves[0][axis] = std::clamp(position[axis] + stride, 0, sizes_[axis] - 1);
      moves[1][axis] = std::clamp(position[axis] - stride, 0, sizes_[axis] - 1);
    }
    return moves;
  }

  // Tries the first `needed` of the moves. The others only fill a batch.
  bool move_to_first_better(Steps& position, const std::vector<Steps>& moves, std::size_t needed) {
    for (std::size_t i = 0; i < needed; ++i) {
      if (!known_.contains(moves[i]))
        work_out(std::span(moves).subspan(i), std::min(problem_.batch, problem_.budget - evaluations_));
      if (loss_at(moves[i]) < loss_at(position)) {
        position = moves[i];
        return true;
      }
    }
    return false;
  }

  const Minimisation& problem_;
  const std::vector<int>& sizes_;
  const BatchLoss& losses_;
  Random random_{1};
  Losses known_;  // with those that were asked for ahead of need
  Losses seen_;
  int evaluations_ = 0;
};

}  // namespace

Found minimise(const Minimisation& problem, const BatchLoss& losses) {
  return Minimiser(problem, losses).run();
}

Found minimise(const Minimisation& problem, const std::function<double(const Steps&)>& loss) {
  return minimise(problem, [&](const std::vector<Steps>& positions) { return transformed(positions, loss); });
}

}  // namespace spinlab
