#include "program/loops.h"

#include <algorithm>

#include "program/arithmetic.h"

namespace spinlab {
namespace {

// An unused operand is register 0, which nothing writes, so counting it as read does no harm.
bool reads(const Instruction& instruction, Register which) {
  return instruction.b == which || instruction.c == which || instruction.d == which;
}

// Follows every path from `start` until it reads or overwrites the register.
class LivenessSearch {
 public:
  explicit LivenessSearch(const std::vector<Instruction>& code) : code_(code), visited_in_(code.size()) {}

  bool is_live(Register which, int start) {
    ++search_;
    pending_.assign(1, start);
    while (!pending_.empty()) {
      const int pc = pending_.back();
      pending_.pop_back();
      if (visited_in_[pc] == search_) continue;
      visited_in_[pc] = search_;
      const Instruction& instruction = code_[pc];
      // In a huge program, guessing "live" only forgoes some fast-forwarding.
      if (reads(instruction, which) || --budget_ < 0) return true;
      if (has_result(instruction.op) && instruction.a == which) continue;
      const bool jumps = has_code_target(instruction.op);
      if (jumps) pending_.push_back(instruction.target);
      if (!jumps || is_conditional_jump(instruction.op)) pending_.push_back(pc + 1);
    }
    return false;
  }

 private:
  const std::vector<Instruction>& code_;
  std::vector<int> visited_in_;
  std::vector<int> pending_;
  int search_ = 0;
  std::int64_t budget_ = 10'000'000;
};

}  // namespace

std::vector<LoopShape> find_loops(const Program& program) {
  std::vector<LoopShape> loops;
  LivenessSearch liveness(program.code);
  for (int last = 0; last < static_cast<int>(program.code.size()); ++last) {
    if (program.code[last].op != Op::loop) continue;
    LoopShape loop{.first = program.code[last].target, .last = last};
    for (int pc = loop.first; pc < last; ++pc) {
      const Op op = program.code[pc].op;
      loop.takes_time |= takes_time_in_user_mode(op);
      if (has_result(op)) loop.written.push_back(program.code[pc].a);
    }
    std::sort(loop.written.begin(), loop.written.end());
    loop.written.erase(std::unique(loop.written.begin(), loop.written.end()), loop.written.end());
    for (const Register which : loop.written) {
      if (liveness.is_live(which, loop.first)) loop.carried.push_back(which);
    }
    loops.push_back(std::move(loop));
  }
  return loops;
}

}  // namespace spinlab
