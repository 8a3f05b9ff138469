#include "commands/sensitivity/sensitivity.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/transformed.h"

namespace spinlab {
namespace {

double rate_or_zero(const Summary& run) {
  return run.status == RunStatus::ok ? run.metrics.ops_per_s : 0;
}

// Gathers the variations of one point.
class SensitivityTally {
 public:
  SensitivityTally(const SensitivityPlan& plan, const SavedRuns& saved, std::size_t point)
      : plan_(plan),
        saved_(saved),
        point_(point),
        baseline_(plan.experiment().baseline_of(point).value_or(point)) {}

  PointSensitivity finish() {
    start();
    if (result_.nominal.status != RunStatus::ok) return result_;
    for (const Variation& variation : plan_.variations()) add(variation);
    doubt_a_noisy_tie();
    std::erase_if(result_.keys,
                  [](const KeyEffect& key) { return !(key.answer.low < key.answer.high) && !key.reverses; });
    std::ranges::stable_sort(result_.keys, [](const KeyEffect& a, const KeyEffect& b) {
      return a.answer.low * b.answer.high < b.answer.low * a.answer.high;
    });
    return result_;
  }

 private:
  void start() {
    Summary& nominal = result_.nominal = saved_.at(plan_.nominal(point_));
    nominal.index = point_;
    nominal.params = plan_.experiment().point(point_).params;
    if (nominal.status != RunStatus::ok) return;
    result_.ops_per_s = FigureSpread::of(nominal.metrics.ops_per_s);
    Summary baseline = saved_.at(plan_.nominal(baseline_));
    baseline.index = baseline_;
    if (plan_.experiment().has_baseline()) compare_with_baseline(nominal, baseline);
    for (const Summary* run : {&baseline, &nominal}) {
      if (run->has_short_window())
        result_.doubt = (run == &nominal ? "" : "at its baseline, ") + run->notes.front().text;
    }
    if (std::isnan(nominal.metrics.speedup)) {
      baseline_ = point_;
      return;
    }
    result_.speedup = FigureSpread::of(nominal.metrics.speedup);
    if (result_.doubt.empty()) result_.winners.include(nominal.metrics.speedup);
    result_.answer_is_speedup = baseline_ != point_;
  }

  // Variations share their seeds, so all of them can tie by the same luck.
  void doubt_a_noisy_tie() {
    constexpr double widest_interval = 0.25;
    if (result_.winners.is_fragile()) return;
    const double interval = result_.nominal.metrics.speedup_ci95;
    if (result_.answer_is_speedup && result_.winners.tie && interval > widest_interval &&
        result_.doubt.empty()) {
      result_.doubt =
          fmt::format("the speedup is known only within {:.0f}%, which cannot show a tie. Raise `replicas`.",
                      100 * interval);
    }
  }

  void add(const Variation& variation) {
    const std::string own_digest = plan_.digest(point_, variation);
    const std::string base_digest = plan_.digest(baseline_, variation);
    if (own_digest == plan_.nominal(point_) && base_digest == plan_.nominal(baseline_)) return;
    ++result_.variations;
    const Summary own = saved_.at(own_digest);
    const Summary base = saved_.at(base_digest);
    if (own.status == RunStatus::unsupported || base.status == RunStatus::unsupported) {
      if (result_.left_out++ == 0)
        result_.why_left_out =
            name_of(variation) + ": " + (own.status == RunStatus::unsupported ? own : base).reason;
      return;
    }
    if (own.status != RunStatus::ok && result_.failed++ == 0)
      result_.why_failed = name_of(variation) + ": " + own.reason;
    if (own.status == RunStatus::broken && !std::exchange(result_.has_broken, true))
      result_.why_failed = name_of(variation) + ": " + own.reason;
    if (own.has_short_window() || base.has_short_window()) {
      if (result_.unsound++ == 0 && result_.doubt.empty())
        result_.doubt =
            "with " + name_of(variation) + ", " + (own.has_short_window() ? own : base).notes.front().text;
      return;
    }

    double answer = rate_or_zero(own);
    result_.ops_per_s.include(answer);
    if (result_.answer_is_speedup) {
      const double base_rate = rate_or_zero(base);
      answer = base_rate > 0 ? answer / base_rate : answer > 0 ? HUGE_VAL : no_value;
      result_.speedup->include(answer);
      result_.winners.include(answer);
    }
    if (!variation.key.empty()) add_to_key(variation, answer);
  }

  void add_to_key(const Variation& variation, double answer) {
    const double nominal = result_.answer_is_speedup ? result_.speedup->nominal : result_.ops_per_s.nominal;
    // A key's variations come one after another.
    if (result_.keys.empty() || result_.keys.back().key != variation.key) {
      const UncertainKey& key = moved_key(variation);
      result_.keys.push_back({key.name, key.range.text(), key.has_default_range, FigureSpread::of(nominal)});
      key_winners_ = {};
      key_winners_.include(nominal);
    }
    KeyEffect& effect = result_.keys.back();
    if (answer < effect.answer.low) effect.low_at = value_in(variation);
    if (answer > effect.answer.high && std::isfinite(answer)) effect.high_at = value_in(variation);
    effect.answer.include(answer);
    key_winners_.include(answer);
    effect.reverses = result_.answer_is_speedup && key_winners_.reverse();
  }

  // The point's own, unless only its baseline's moves.
  [[nodiscard]] const UncertainKey& moved_key(const Variation& variation) const {
    const UncertainKey* own = plan_.key_of(point_, variation.key);
    return own != nullptr && variation.which < own->extremes().size()
               ? *own
               : *plan_.key_of(baseline_, variation.key);
  }

  [[nodiscard]] std::string value_in(const Variation& variation) const {
    const UncertainKey& key = moved_key(variation);
    return key.shown_at(key.extremes()[variation.which]);
  }

  [[nodiscard]] std::string name_of(const Variation& variation) const {
    return variation.key.empty() ? "draw " + std::to_string(variation.which)
                                 : variation.key + " at " + value_in(variation);
  }

  const SensitivityPlan& plan_;
  const SavedRuns& saved_;
  std::size_t point_;
  std::size_t baseline_;  // the point itself, if there is nothing to compare it with
  PointSensitivity result_;
  Winners key_winners_;
};

}  // namespace

void Winners::include(double speedup) {
  if (std::isnan(speedup)) return;
  least = std::min(least, speedup);
  most = std::max(most, speedup);
  (speedup > 1 + tie_margin ? point : speedup * (1 + tie_margin) < 1 ? baseline : tie) = true;
}

bool Winners::is_fragile() const {
  return reverse() || (tie && most > least * (1 + tie_margin) * (1 + tie_margin));
}

std::string PointSensitivity::verdict() const {
  if (!speedup) return "";
  return winners.is_fragile() ? "fragile" : doubt.empty() ? "holds" : "";
}

std::vector<PointSensitivity> sensitivity_of(const SensitivityPlan& plan, const SavedRuns& saved) {
  return transformed(points_of(Shard(), plan.experiment().size()),
                     [&](std::size_t point) { return SensitivityTally(plan, saved, point).finish(); });
}

}  // namespace spinlab
