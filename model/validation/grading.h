#pragma once

#include <optional>
#include <string>
#include <vector>

#include "validation/study.h"

// Judging simulated rows against their study's targets.
namespace spinlab {

// Empty for a row that is not graded. One with no simulated figure misses.
std::optional<bool> within_target(const Study& study, const Row& row);

// Why the row has no figure, misses or is not graded. Empty if it meets its target.
std::string note_on(const Study& study, const Row& row);

struct Verdict {
  std::string study;
  std::string target;
  std::string result;
  bool met = false;
};

// One for each target that has rows to judge.
std::vector<Verdict> verdicts_of(const std::vector<Study>& studies);

// How many targets are met, and the median error of all the predicted curve points.
std::string headline_of(const std::vector<Study>& studies);

}  // namespace spinlab
