#pragma once

#include <set>
#include <vector>

#include "checker/code/bounds.h"

namespace spinlab::checker {

// The `loop` instructions of the loops that are proved to end, if their inner loops do: on every pass a count
// or the clock moves towards a limit, and is tested against it. `code` stands in for the program's own.
std::set<int> find_finite_loops(const Program& program, const std::vector<Instruction>& code,
                                const std::vector<OperandBounds>& bounds);

}  // namespace spinlab::checker
