#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "commands/sensitivity/sensitivity_plan.h"
#include "experiment/figure_spread.h"

namespace spinlab {

// Two rates within this share of each other are a tie.
inline constexpr double tie_margin = 0.03;

// What one key does to a point's answer when it moves alone.
struct KeyEffect {
  std::string key;
  std::string range;
  bool has_default_range = false;
  FigureSpread answer;
  std::string low_at;  // the key's values there; empty if that end is the nominal answer
  std::string high_at;
  bool reverses = false;  // whether this key alone makes the verdict `fragile`
};

// Who won in any of some variations.
struct Winners {
  bool point = false;
  bool baseline = false;
  bool tie = false;
  double least = HUGE_VAL;  // of the speedups
  double most = 0;

  void include(double speedup);
  [[nodiscard]] bool reverse() const { return point && baseline; }
  // A win in one variation and a tie in another are two answers, unless they are as close as two ties can be.
  [[nodiscard]] bool is_fragile() const;
};

struct PointSensitivity {
  Summary nominal;  // with its speedup
  FigureSpread ops_per_s;
  std::optional<FigureSpread> speedup;  // if it and its baseline both ran
  Winners winners;
  // The answer is the speedup, or for a baseline or a point without one, the rate.
  bool answer_is_speedup = false;
  std::vector<KeyEffect> keys;  // those that move the answer, the most first

  int variations = 0;      // that changed the point or its baseline
  int failed = 0;          // of those: the lock broke or panicked, which counts as a rate of 0
  int left_out = 0;        // of those: the keys' values were refused, or the machine could not run them
  int unsound = 0;         // of those: a window held too few operations, so the ranges leave them out
  std::string why_failed;  // the first of each
  std::string why_left_out;
  bool has_broken = false;  // whether a lock broke in a variation, and did not merely panic
  std::string doubt;        // why the figures cannot show that an answer holds, if they cannot

  // "holds" or "fragile". Empty without a speedup, or with a doubt and no sound variations that disagree.
  [[nodiscard]] std::string verdict() const;
};

// All the plan's runs must be saved.
std::vector<PointSensitivity> sensitivity_of(const SensitivityPlan& plan, const SavedRuns& saved);

}  // namespace spinlab
