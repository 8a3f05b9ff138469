#pragma once

#include <cstdint>

#include "program/opcodes.h"

namespace spinlab {

// An arithmetic instruction's result, or whether a conditional jump is taken. Callers rule out division by 0.
constexpr Word evaluate(Op op, Word b, Word c) {
  const auto ub = static_cast<std::uint64_t>(b);
  const auto uc = static_cast<std::uint64_t>(c);
  switch (op) {
    case Op::add: return static_cast<Word>(ub + uc);
    case Op::subtract: return static_cast<Word>(ub - uc);
    case Op::multiply: return static_cast<Word>(ub * uc);
    // The most negative number divided by -1 would trap on the host.
    case Op::divide: return c == -1 ? static_cast<Word>(0 - ub) : b / c;
    case Op::remainder: return c == -1 ? 0 : b % c;
    case Op::bit_and: return b & c;
    case Op::bit_or: return b | c;
    case Op::bit_xor: return b ^ c;
    case Op::shift_left: return static_cast<Word>(ub << (uc % 64));
    case Op::shift_right: return b >> (uc % 64);
    case Op::equal:
    case Op::jump_if_equal: return b == c;
    case Op::not_equal:
    case Op::jump_if_not_equal: return b != c;
    case Op::less:
    case Op::jump_if_less: return b < c;
    case Op::less_equal:
    case Op::jump_if_less_equal: return b <= c;
    case Op::move: return b;
    case SPINLAB_CONTROL_OPS:
    case SPINLAB_ACCESS_OPS:
    case SPINLAB_HOSTED_OPS: break;
  }
  return 0;
}

// What an access leaves in memory that held `old`. A store-exclusive is taken to succeed.
constexpr Word value_stored(Op op, Word old, Word c, Word d) {
  switch (op) {
    case Op::store:
    case Op::swap:
    case Op::store_exclusive: return c;
    case Op::cas: return old == c ? d : old;
    case Op::fetch_add: return evaluate(Op::add, old, c);
    case Op::fetch_and: return old & c;
    case Op::fetch_or: return old | c;
    case Op::fetch_xor: return old ^ c;
    case Op::load:
    case Op::load_exclusive:
    case SPINLAB_ARITHMETIC_OPS:
    case SPINLAB_BRANCH_OPS:
    case SPINLAB_CONTROL_OPS:
    case SPINLAB_HOSTED_OPS: break;
  }
  return old;
}

}  // namespace spinlab
