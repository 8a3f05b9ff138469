#pragma once

#include <vector>

#include "checker/code/range.h"

namespace spinlab::checker {

// Intervals that hold an instruction's operands in every execution.
struct OperandBounds {
  Range b = any_value;
  Range c = any_value;
  bool may_fault = false;  // the interval of some operand has a value that fault_of() calls bad
};

// A static interval analysis, with a result for each instruction. `code` stands in for the program's own.
// What it proves harmless can be left out of the search.
std::vector<OperandBounds> find_bounds(const Program& program, const std::vector<Instruction>& code,
                                       int threads);

}  // namespace spinlab::checker
