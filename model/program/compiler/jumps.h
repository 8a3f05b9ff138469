#pragma once

#include "program/arithmetic.h"
#include "program/bytecode.h"

namespace spinlab::language {

// The next instruction is not reached from this one.
inline bool ends_flow(Op op) {
  return op == Op::jump || op == Op::loop || op == Op::next_operation || op == Op::panic;
}

// The conditional jump that is taken when this one is not.
Instruction inverted(Instruction jump);

// Shortens jumps to jumps and jumps over jumps, and drops what is unreachable or does nothing.
void tidy_jumps(Program& program);

}  // namespace spinlab::language
