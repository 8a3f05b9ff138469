#pragma once

#include <algorithm>
#include <vector>

#include "program/opcodes.h"

// The opcodes that take time, measure or mark a place, and change nothing that the checker follows.
// clang-format off
#define SPINLAB_UNSEEN_OPS \
  SPINLAB_TALLY_OPS: case SPINLAB_WAIT_OPS: case Op::prefetch: case Op::hint: case Op::work: case Op::sleep: \
  case Op::wait_for_io: case Op::sched_yield: case Op::syscall: case Op::serial_syscall: case Op::page_fault: \
  case Op::acquire_begin: case Op::release_end: case Op::try_begin
// clang-format on

// Where control can go in a program's code.
namespace spinlab::checker {

inline bool falls_through(Op op) {
  return kind_of(op) != OpKind::jump && op != Op::panic;
}

template <class Visit>
void for_each_successor(const std::vector<Instruction>& code, int pc, const Visit& visit) {
  if (falls_through(code[pc].op)) visit(pc + 1);
  if (has_code_target(code[pc].op)) visit(code[pc].target);
}

// Visits each instruction that can follow `start`, and `start` itself. A path ends where `visit` says false.
template <class Visit>
void walk_from(const std::vector<Instruction>& code, int start, const Visit& visit) {
  std::vector<bool> seen(code.size());
  std::vector<int> pending{start};
  while (!pending.empty()) {
    const int pc = pending.back();
    pending.pop_back();
    if (seen[pc]) continue;
    seen[pc] = true;
    if (visit(pc)) for_each_successor(code, pc, [&](int next) { pending.push_back(next); });
  }
}

// The registers that instructions name. Private arrays lie beyond them.
inline int operand_count(const Program& program) {
  Register last = 0;
  for (const Instruction& i : program.code) last = std::max({last, i.a, i.b, i.c, i.d});
  return last + 1;
}

}  // namespace spinlab::checker
