#pragma once

#include <map>
#include <set>
#include <vector>

#include "program/bytecode.h"

namespace spinlab::checker {

// A register that grows or shrinks with each pass of a loop.
struct SpinCount {
  Register which = 0;
  bool counts_down = false;
  std::set<Register> limits;  // what it is compared with
};

// What the code alone says about counting and timing in loops.
struct SpinCounts {
  std::map<int, std::vector<SpinCount>> of_loop;  // by the place of its `loop` instruction
  std::set<int> timed_loops;                      // those that a count or the clock is sure to end
  // Branches to a panic that only says that a wait has been long, each with the way on if it does not.
  std::map<int, int> timeouts;
};

SpinCounts find_spin_counts(const Program& program);

}  // namespace spinlab::checker
