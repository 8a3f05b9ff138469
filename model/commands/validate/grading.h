#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/validate/study.h"

// Judging simulated rows against their study's targets.
namespace spinlab {

// Empty for a row that is not graded. One with no simulated figure misses.
std::optional<bool> within_target(const Study& study, const Row& row);

// Why the row has no figure, misses or is not graded. Empty if it meets its target.
std::string note_on(const Study& study, const Row& row);

// |simulated / measured - 1|, which is infinite if the row has no figure.
double error_of(const Row& row);

// The mean of loss_of_ratio over the rows.
double loss_of(const std::vector<Row>& rows);

struct OrderCount {
  int pairs = 0;
  int in_order = 0;

  [[nodiscard]] double share() const { return static_cast<double>(in_order) / pairs; }
};

// Over graded rivals whose measurements are over `apart` from each other. A ratio is a pair by itself.
OrderCount count_order(const std::vector<Row>& rows, double apart);

struct Verdict {
  std::string study;
  std::string target;
  std::string result;
  bool met = false;
};

// One for each target that has rows to judge.
std::vector<Verdict> verdicts_of(const std::vector<Study>& studies);

}  // namespace spinlab
