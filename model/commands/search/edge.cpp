#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "commands/search/search.h"

namespace spinlab {
namespace {

// Climbs the range in a few strides until the condition holds, and then halves the last stride.
class EdgeSearch {
 public:
  explicit EdgeSearch(Trials& trials) : trials_(trials), varied_(trials.request().keys[0]) {}

  SearchOutcome run() {
    climb();
    while (first_true_ <= last_step_ && !is_settled(last_false_, first_true_)) {
      run_halves_ahead();
      try_step((last_false_ + first_true_) / 2);
    }
    for (const int step : {first_true_, last_false_}) {
      if (step >= 0 && step <= last_step_ && is_in_doubt(trials_.run(Steps{step}, 0, points_)))
        return declined(step);
    }
    if (first_true_ > last_step_ || !holds(trials_.run(Steps{first_true_}, 0, points_))) {
      result_.notes.push_back(fmt::format("{} did not hold at any value tried, up to {}.",
                                          trials_.request().goals[0].text, label_of(trials_, {last_false_})));
      return result_;
    }
    confirm_upwards();
    if (last_false_ >= 0 && result_.found) result_.last_false = Steps{last_false_};
    if (result_.found && last_false_ < 0) {
      result_.at_range_end = {varied_.key};
      result_.notes.push_back(varied_.key +
                              " is at the lower end of its range, so the edge may lie below it.");
    }
    return result_;
  }

 private:
  // At any one point, which must also meet the requirements.
  [[nodiscard]] bool holds(const Trial& trial) const {
    const SearchRequest& request = trials_.request();
    return trial.refusal.empty() && std::ranges::any_of(points_, [&](std::size_t point) {
             const auto is_met = [&](const MetricTest& test) {
               return !trials_.applies(test, point) || test.holds_at(trial.points.at(point));
             };
             return trials_.applies(request.goals[0], point) && is_met(request.goals[0]) &&
                    std::ranges::all_of(request.requirements, is_met);
           });
  }

  [[nodiscard]] bool is_in_doubt(const Trial& trial) const {
    return trial.refusal.empty() && !holds(trial) && !trials_.doubt_about(trial, points_).empty();
  }

  SearchOutcome declined(int step) {
    result_.notes.push_back(fmt::format("The edge of {} is unknown, since nothing is sure at {}.",
                                        trials_.request().goals[0].text, label_of(trials_, {step})));
    return result_;
  }

  // A range may run on into values that are bad input, such as more threads than CPUs, or that cannot be
  // measured. Any edge that can be found is below those.
  void try_step(int step) {
    const Trial& trial = trials_.run(Steps{step}, 0, points_);
    const bool is_judged = trial.refusal.empty() && !is_in_doubt(trial);
    if (is_judged) has_judged_any_ = true;
    (holds(trial) || (has_judged_any_ && !is_judged) ? first_true_ : last_false_) = step;
  }

  static bool is_settled(int below, int above) { return above - below <= 1; }

  void climb() {
    const int strides = std::max(1, trials_.request().budget * 2 / 5);
    std::vector<Steps> rungs;
    for (int stride = 0; stride <= strides; ++stride) {
      const Steps rung{varied_.step_nearest(static_cast<double>(stride) / strides)};
      if (rungs.empty() || rungs.back() != rung) rungs.push_back(rung);
    }
    // A short list is climbed whole.
    if (last_step_ < trials_.request().budget) {
      rungs.clear();
      for (int step = 0; step <= last_step_; ++step) rungs.push_back({step});
    }
    for (auto rung = rungs.begin(); rung != rungs.end(); ++rung) {
      if ((rung - rungs.begin()) % batch_ == 0)
        trials_.run_ahead({rung, rung + std::min<std::ptrdiff_t>(batch_, rungs.end() - rung)}, 0, points_);
      try_step((*rung)[0]);
      if (first_true_ <= last_step_) return;
    }
  }

  // With jobs to spare, the next halvings are run whichever way each turns out.
  void run_halves_ahead() {
    std::vector<Steps> middles;
    std::deque<std::pair<int, int>> spans{{last_false_, first_true_}};
    for (; !spans.empty() && std::ssize(middles) < batch_; spans.pop_front()) {
      const auto [below, above] = spans.front();
      if (is_settled(below, above)) continue;
      const int middle = (below + above) / 2;
      middles.push_back({middle});
      spans.insert(spans.end(), {{below, middle}, {middle, above}});
    }
    trials_.run_ahead(middles, 0, points_);
  }

  // Right at an edge, other seeds may fall either way. This goes up, ever faster, until fresh ones agree.
  void confirm_upwards() {
    constexpr double first_stride = 0.004;
    const int first = first_true_;
    int step = first;
    for (double stride = first_stride;; stride *= 2) {
      const Trial& trial = trials_.run(Steps{step}, trials_.new_round(), points_);
      if (holds(trial)) {
        result_.found = trial;
        break;
      }
      if (is_in_doubt(trial)) {
        declined(step);
        break;
      }
      last_false_ = step;
      if (step == last_step_) break;
      step = std::max(step + 1, varied_.step_nearest(varied_.shares[step] + stride));
    }
    if (last_false_ >= first) {
      result_.notes.push_back(
          fmt::format("The edge depends on the seeds: it held at {}={} on some, and failed at {} on others.",
                      varied_.key, varied_.values[first], varied_.values[last_false_]));
    }
  }

  Trials& trials_;
  const VariedKey& varied_;
  PointIndices points_ = trials_.all_points();
  int batch_ = trials_.settings_to_fill_jobs(points_.size());
  int last_step_ = static_cast<int>(varied_.values.size()) - 1;
  int last_false_ = -1;
  int first_true_ = last_step_ + 1;
  bool has_judged_any_ = false;
  SearchOutcome result_;
};

}  // namespace

SearchOutcome search_for_edge(Trials& trials) {
  return EdgeSearch(trials).run();
}

}  // namespace spinlab
