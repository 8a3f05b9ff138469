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

// A static analysis of the counts and deadlines in loops.
struct SpinCounts {
  std::map<int, std::vector<SpinCount>> of_loop;  // by the place of its `loop` instruction
  // Branches to a panic that a count or the clock guards, each with the other way that the branch can go.
  std::map<int, int> timeouts;
};

SpinCounts find_spin_counts(const Program& program);

}  // namespace spinlab::checker
