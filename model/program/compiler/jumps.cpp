#include "program/compiler/jumps.h"

#include <utility>

namespace spinlab::language {
namespace {

using Code = std::vector<Instruction>;

bool is_forward_jump(Op op) {
  return op == Op::jump || is_conditional_jump(op);
}

bool does_nothing(const Instruction& instruction, int index) {
  return (instruction.op == Op::move && instruction.a == instruction.b) ||
         (is_forward_jump(instruction.op) && instruction.target == index + 1);
}

// From the end, so that each target has been followed already.
void follow_jumps_to_jumps(Code& code) {
  for (auto jump = code.rbegin(); jump != code.rend(); ++jump) {
    if (is_forward_jump(jump->op) && code[jump->target].op == Op::jump)
      jump->target = code[jump->target].target;
  }
}

void invert_jumps_over_jumps(Code& code) {
  std::vector<bool> is_target(code.size());
  for (const Instruction& instruction : code) {
    if (has_code_target(instruction.op)) is_target[instruction.target] = true;
  }
  for (int i = 0; i + 1 < code.size(); ++i) {
    const bool skips_one = is_conditional_jump(code[i].op) && code[i].target == i + 2;
    if (!skips_one || code[i + 1].op != Op::jump || is_target[i + 1]) continue;
    code[i] = inverted(code[i]);
    code[i].target = std::exchange(code[i + 1], {}).target;
  }
}

// Returns whether anything went.
bool drop_needless(Program& program) {
  Code& code = program.code;
  const auto size = static_cast<int>(code.size());
  std::vector<bool> reached(size + 1);
  std::vector<int> new_index(size);
  reached[0] = reached[size - 1] = true;
  int kept = 0;
  for (int i = 0; i < size; ++i) {
    new_index[i] = kept;
    if (!reached[i]) continue;
    if (is_forward_jump(code[i].op)) reached[code[i].target] = true;
    if (!ends_flow(code[i].op)) reached[i + 1] = true;
    if (does_nothing(code[i], i)) continue;
    program.origin[kept] = program.origin[i];
    code[kept++] = code[i];
  }
  code.resize(kept);
  program.origin.resize(kept);
  for (Instruction& instruction : code) {
    if (has_code_target(instruction.op)) instruction.target = new_index[instruction.target];
  }
  return kept < size;
}

}  // namespace

Instruction inverted(Instruction jump) {
  if (jump.op == Op::jump_if_equal || jump.op == Op::jump_if_not_equal) {
    jump.op = jump.op == Op::jump_if_equal ? Op::jump_if_not_equal : Op::jump_if_equal;
  } else {
    jump.op = jump.op == Op::jump_if_less ? Op::jump_if_less_equal : Op::jump_if_less;
    std::swap(jump.b, jump.c);
  }
  return jump;
}

void tidy_jumps(Program& program) {
  // Each round can uncover more, but real programs settle in two or three.
  constexpr int most_rounds = 10;
  for (int round = 0; round < most_rounds; ++round) {
    follow_jumps_to_jumps(program.code);
    invert_jumps_over_jumps(program.code);
    if (!drop_needless(program)) return;
  }
}

}  // namespace spinlab::language
