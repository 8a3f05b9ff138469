#pragma once

#include <vector>

#include "program/bytecode.h"

namespace spinlab {

// What the code alone says about one loop.
struct LoopShape {
  int first = 0;  // the instruction at its top
  int last = 0;   // its `loop` instruction
  // Whether it has an instruction that a waiting loop could spend its time on.
  bool takes_time = false;
  std::vector<Register> written;
  // Those of `written` whose value at the top matters later. The rest are scratch.
  std::vector<Register> carried;
};

// In order of their `loop` instructions.
std::vector<LoopShape> find_loops(const Program& program);

}  // namespace spinlab
