#include <algorithm>
#include <cmath>
#include <limits>

#include "commands/search/search.h"
#include "engine/transformed.h"
#include "numerics/portable_math.h"

namespace spinlab {
namespace {

constexpr std::size_t most_finalists = 3;
constexpr int few_strides = 6;  // the budget is small, and the corners are in the survey

// A point's cost is its metric's logarithm, signed so that less is better. A setting's regret is the most by
// which any point's cost is above that point's own least.
class BestSearch {
 public:
  explicit BestSearch(Trials& trials)
      : trials_(trials), request_(trials.request()), goal_(request_.goals[0]) {
    for (const std::size_t point : all_) {
      if (trials_.applies(goal_, point)) judged_.push_back(point);
    }
  }

  SearchOutcome run() {
    const Losses regrets = judged_.size() == 1 ? search_one_point() : search_several_points();
    std::vector<Steps> candidates = ranked(regrets);
    if (candidates.empty()) {
      const auto closest = std::ranges::min_element(regrets, {}, &Losses::value_type::second);
      if (closest != regrets.end() && std::isfinite(closest->second))
        note_closest(trials_, closest->first,
                     trials_.shortfall(trials_.run(closest->first, 0, all_), all_).why, result_);
      return result_;
    }
    play_off(candidates, regrets);
    result_.found = confirm(
        trials_, candidates, [&](const Trial& trial) { return trials_.shortfall(trial, all_).why; }, result_);
    if (result_.found && judged_.size() > 1) add_own_bests(trials_.run(result_.found->setting, 0, all_));
    return result_;
  }

 private:
  [[nodiscard]] double cost(const Trial& trial, std::size_t point) const {
    constexpr double least_figure = 1e-12;
    const double size = natural_log(std::max(goal_.value_at(trial.points.at(point)), least_figure));
    return request_.aim == SearchRequest::Aim::maximize ? -size : size;
  }

  [[nodiscard]] double own_loss(const Trial& trial, std::size_t point) const {
    const double shortfall = trials_.shortfall(trial, {point}).size;
    return shortfall > 0 ? unqualified_loss + shortfall : cost(trial, point);
  }

  [[nodiscard]] double regret(const Trial& trial) const {
    if (const double shortfall = trials_.shortfall(trial, all_).size; shortfall > 0)
      return unqualified_loss + shortfall;
    double worst = -std::numeric_limits<double>::infinity();
    for (const std::size_t point : judged_) {
      const auto best = bests_.find(point);
      worst = std::max(worst, cost(trial, point) - (best != bests_.end() ? best->second.first : 0));
    }
    return worst;
  }

  // The middle, and the corners if they are few: a survey never gets there, yet more of a key is often simply
  // better.
  [[nodiscard]] std::vector<Steps> first_guesses() const {
    std::vector<Steps> guesses{request_.setting_at(0.5)};
    const int corners = 1 << request_.keys.size();
    for (int corner = 0; corner < corners && 4 * corners <= request_.budget; ++corner) {
      Steps& guess = guesses.emplace_back();
      for (const VariedKey& varied : request_.keys)
        guess.push_back(varied.step_nearest((corner >> guess.size()) & 1));
    }
    return guesses;
  }

  Found minimise_regret(const Minimisation& problem) {
    return trials_.minimise(problem, all_, [&](const Trial& trial) { return regret(trial); });
  }

  Losses search_one_point() {
    return minimise_regret({.first_guesses = first_guesses(),
                            .budget = request_.budget,
                            .survey = request_.budget / 5,
                            .strides = few_strides})
        .seen;
  }

  // All points share the survey. Each then descends alone, and last they descend together.
  Losses search_several_points() {
    const int drawn = request_.budget / 5;
    const int survey = drawn + static_cast<int>(first_guesses().size());
    const int descent = request_.settings() <= request_.budget ? request_.budget : request_.budget / 2;
    Minimisation problem{
        .first_guesses = first_guesses(), .budget = survey, .survey = drawn, .strides = few_strides};
    minimise_regret(problem);

    problem.budget = survey + descent;
    for (const std::size_t point : judged_) {
      const Found own =
          trials_.minimise(problem, {point}, [&](const Trial& trial) { return own_loss(trial, point); });
      if (own.loss < unqualified_loss) bests_[point] = {own.loss, own.position};
    }
    if (bests_.size() == judged_.size()) problem.first_guesses.push_back(between_bests());
    Losses regrets = minimise_regret(problem).seen;

    // The last descent may have bettered a point's own best.
    std::erase_if(regrets, [](const auto& seen) { return std::isinf(seen.second); });
    for (const auto& seen : regrets) improve_bests(trials_.run(seen.first, 0, all_));
    for (auto& [setting, loss] : regrets) loss = regret(trials_.run(setting, 0, all_));
    return regrets;
  }

  void improve_bests(const Trial& trial) {
    for (const std::size_t point : judged_) {
      const std::pair own{own_loss(trial, point), trial.setting};
      auto& best = bests_.try_emplace(point, own).first->second;
      if (own.first < best.first) best = own;
    }
  }

  // Each key at the median of the points' own best values.
  [[nodiscard]] Steps between_bests() const {
    Steps setting;
    for (std::size_t axis = 0; axis < request_.keys.size(); ++axis) {
      std::vector<int> steps =
          transformed(bests_, [&](const auto& best) { return best.second.second[axis]; });
      std::ranges::sort(steps);
      const int upper = steps[steps.size() / 2];
      setting.push_back(request_.keys[axis].is_ordered ? (steps[(steps.size() - 1) / 2] + upper) / 2 : upper);
    }
    return setting;
  }

  // The first of many is often first by luck. Those that noise could have put behind it get a second round.
  void play_off(std::vector<Steps>& candidates, const Losses& regrets) {
    double noise = 0;
    for (const auto& [index, point] : trials_.run(candidates[0], 0, all_).points)
      noise = std::fmax(noise, point.metrics.ops_per_s_ci95 / point.metrics.ops_per_s);
    std::vector<Steps> finalists;
    for (const Steps& setting : candidates) {
      if (finalists.size() < most_finalists && regrets.at(setting) <= regrets.at(candidates[0]) + 2 * noise)
        finalists.push_back(setting);
    }
    if (finalists.size() < 2) return;
    Losses totals;
    for (const Trial* trial : trials_.run(finalists, trials_.new_round(), all_))
      totals[trial->setting] = regrets.at(trial->setting) + regret(*trial);
    std::ranges::stable_sort(finalists, {}, [&](const Steps& setting) { return totals.at(setting); });
    std::ranges::copy(finalists, candidates.begin());
  }

  void add_own_bests(const Trial& chosen) {
    for (const std::size_t point : judged_) {
      const Steps& setting = bests_.at(point).second;
      const double best = goal_.value_at(trials_.run(setting, 0, {point}).points.at(point));
      const double gap = std::abs(goal_.value_at(chosen.points.at(point)) - best);
      result_.own_bests.push_back({point, setting, best, gap == 0 ? 0 : best > 0 ? gap / best : no_value});
    }
  }

  Trials& trials_;
  const SearchRequest& request_;
  const MetricTest& goal_;
  PointIndices all_ = trials_.all_points();
  PointIndices judged_;
  std::map<std::size_t, std::pair<double, Steps>> bests_;  // by point: the least cost, and its setting
  SearchOutcome result_;
};

}  // namespace

SearchOutcome search_for_best(Trials& trials) {
  return BestSearch(trials).run();
}

}  // namespace spinlab
