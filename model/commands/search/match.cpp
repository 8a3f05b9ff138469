#include <algorithm>
#include <cmath>

#include "commands/search/search.h"
#include "commands/search/secant.h"
#include "numerics/portable_math.h"

namespace spinlab {
namespace {

constexpr std::size_t most_other_matches = 7;
constexpr double very_different = 1.5;  // a ratio between two values of one key

double squared_distance(const Residuals& a, const Residuals& b) {
  double sum = 0;
  for (std::size_t axis = 0; axis < a.place.size(); ++axis)
    sum += (a.place[axis] - b.place[axis]) * (a.place[axis] - b.place[axis]);
  return sum;
}

class MatchSearch {
 public:
  explicit MatchSearch(Trials& trials) : trials_(trials), request_(trials.request()) {}

  SearchOutcome run() {
    const Found found =
        trials_.minimise({.first_guesses = {request_.setting_at(0.5)},
                          .budget = request_.budget,
                          .good_enough = request_.tolerance / 3,
                          .leap = [&](const Steps& from, const Losses& seen) { return leap(from, seen); }},
                         points_, [&](const Trial& trial) { return loss(trial); });

    std::vector<Steps> matches = ranked(found.seen);
    std::erase_if(matches, [&](const Steps& setting) {
      return !why_not(searched(setting), request_.tolerance).empty();
    });
    if (matches.empty() && std::isfinite(found.loss))
      note_closest(trials_, found.position, why_not(searched(found.position), request_.tolerance), result_);
    result_.found = confirm(
        trials_, matches, [&](const Trial& trial) { return why_not(trial, request_.tolerance); }, result_);
    if (result_.found) add_others(matches);
    return result_;
  }

 private:
  const Trial& searched(const Steps& setting) { return trials_.run(setting, 0, points_); }

  // A relative goal is held against the points that are not baselines, and any other against the baselines.
  [[nodiscard]] bool is_held_against(const MetricTest& goal, std::size_t point) const {
    return !trials_.shape().has_baseline() || goal.is_relative() != trials_.is_baseline(point);
  }

  [[nodiscard]] Residuals misses_of(const Trial& trial) const {
    Residuals misses;
    for (std::size_t axis = 0; axis < request_.keys.size(); ++axis)
      misses.place.push_back(request_.keys[axis].shares[trial.setting[axis]]);
    for (const MetricTest& goal : request_.goals) {
      for (const std::size_t point : points_) {
        if (is_held_against(goal, point)) misses.errors.push_back(goal.excess_at(trial.points.at(point)));
      }
    }
    return misses;
  }

  [[nodiscard]] double loss(const Trial& trial) const {
    if (const double shortfall = trials_.shortfall(trial, points_).size; shortfall > 0)
      return unqualified_loss + shortfall;
    const std::vector<double> errors = misses_of(trial).errors;
    double squares = 0;
    for (const double error : errors) squares += error * error;
    return std::min(std::sqrt(squares / static_cast<double>(errors.size())), unqualified_loss / 2);
  }

  [[nodiscard]] std::string why_not(const Trial& trial, double tolerance) const {
    if (std::string cause = trials_.shortfall(trial, points_).why; !cause.empty()) return cause;
    for (const MetricTest& goal : request_.goals) {
      for (const std::size_t index : points_) {
        const Summary& point = trial.points.at(index);
        const double gap = std::abs(goal.value_at(point) - goal.figure);
        if (is_held_against(goal, index) && gap > tolerance * (goal.figure > 0 ? goal.figure : 1))
          return goal.miss_at(point);
      }
    }
    return "";
  }

  [[nodiscard]] bool has_same_words(const Steps& a, const Steps& b) const {
    for (std::size_t axis = 0; axis < a.size(); ++axis) {
      if (!request_.keys[axis].is_ordered && a[axis] != b[axis]) return false;
    }
    return true;
  }

  // Knowing which way each figure misses, a few runs can do what takes a pattern search dozens.
  std::optional<Steps> leap(const Steps& from, const Losses& seen) {
    constexpr double longest_leap = 0.3;
    if (!seen.contains(from) || seen.at(from) >= unqualified_loss) return std::nullopt;
    const Residuals here = misses_of(searched(from));
    std::vector<Residuals> neighbours;
    for (const auto& [setting, loss] : seen) {
      if (loss < unqualified_loss && setting != from && has_same_words(setting, from))
        neighbours.push_back(misses_of(searched(setting)));
    }
    if (neighbours.empty()) return std::nullopt;
    std::ranges::stable_sort(neighbours, {},
                             [&](const Residuals& other) { return squared_distance(here, other); });
    neighbours.resize(std::min(neighbours.size(), 2 * from.size() + 1));

    const std::vector<double> step = secant_step(here, neighbours);
    double longest = longest_leap;
    for (const double length : step) longest = std::max(longest, std::abs(length));
    Steps landing;
    landing.reserve(from.size());
    for (std::size_t axis = 0; axis < from.size(); ++axis)
      landing.push_back(
          request_.keys[axis].step_nearest(here.place[axis] + step[axis] * longest_leap / longest));
    return landing;
  }

  // The logarithm of the greatest ratio between the two values of any key. Another word counts as double.
  [[nodiscard]] double difference(const Steps& a, const Steps& b) const {
    double most = has_same_words(a, b) ? 0 : natural_log(2);
    for (std::size_t axis = 0; axis < a.size(); ++axis) {
      const VariedKey& varied = request_.keys[axis];
      if (!varied.is_ordered || a[axis] == b[axis]) continue;
      const double ratio = amount_in(varied.values[a[axis]])->size / amount_in(varied.values[b[axis]])->size;
      most =
          std::max(most, ratio > 0 && std::isfinite(ratio) ? std::abs(natural_log(ratio)) : natural_log(2));
    }
    return most;
  }

  // Picks each next the match that is furthest from those already picked, so that they span the
  // possibilities.
  void add_others(const std::vector<Steps>& matches) {
    constexpr double much_the_same = 1.15;
    std::vector<Steps> picked{result_.found->setting};
    const auto novelty = [&](const Steps& setting) {
      double least = HUGE_VAL;
      for (const Steps& other : picked) least = std::min(least, difference(setting, other));
      return least;
    };
    while (picked.size() <= most_other_matches) {
      const Steps& next = *std::ranges::max_element(matches, {}, novelty);
      if (novelty(next) < natural_log(much_the_same)) break;
      picked.push_back(next);
    }
    picked.erase(picked.begin());
    for (const Trial* trial : trials_.run(picked, result_.found->round, trials_.all_points())) {
      // These matched once already, so only a plain miss rules one out.
      if (!why_not(*trial, 2 * request_.tolerance).empty()) continue;
      result_.other_matches.push_back(*trial);
      if (difference(trial->setting, result_.found->setting) >= natural_log(very_different))
        result_.is_ambiguous = true;
    }
    if (result_.is_ambiguous) {
      result_.notes.emplace_back(
          "Very different settings match too, so these figures do not pin the keys down. Trust only what all "
          "the "
          "matches agree on, or match one more metric.");
    }
  }

  Trials& trials_;
  const SearchRequest& request_;
  PointIndices points_ = matched_points(trials_);
  SearchOutcome result_;
};

}  // namespace

PointIndices matched_points(const Trials& trials) {
  const SearchRequest& request = trials.request();
  PointIndices points = trials.all_points();
  const bool needs_all = !trials.shape().has_baseline() ||
                         std::ranges::any_of(request.goals, &MetricTest::is_relative) ||
                         std::ranges::any_of(request.requirements, &MetricTest::is_relative);
  if (!needs_all) std::erase_if(points, [&](std::size_t point) { return !trials.is_baseline(point); });
  return points;
}

SearchOutcome search_for_match(Trials& trials) {
  return MatchSearch(trials).run();
}

}  // namespace spinlab
