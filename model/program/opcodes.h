#pragma once

#include <array>

#include "program/bytecode.h"

namespace spinlab {

enum class OpKind : std::uint8_t {
  arithmetic,
  jump,
  branch,
  local,   // on the thread's private arrays
  access,  // to shared memory
  delay,   // takes time, and changes no value
  wait,
  kernel_call,
  query,    // of the clock, the thread's place or its random stream
  verdict,  // may end the run
  tally,
  bracket,
};

struct Opcode {
  enum Trait : std::uint8_t {
    result = 1,     // it writes register a
    reads = 2,      // shared memory
    writes = 4,     // likewise, even if the value stays the same
    exclusive = 8,  // it uses the monitor
  };

  Op op;
  OpKind kind;
  int traits;
};

// What each opcode is. Nothing else may depend on the order of `Op`.
inline constexpr auto opcodes = [] {
  using enum OpKind;
  using enum Opcode::Trait;
  // clang-format off
  constexpr auto rows = std::to_array<Opcode>({
      {Op::add,                  arithmetic,   result},
      {Op::subtract,             arithmetic,   result},
      {Op::multiply,             arithmetic,   result},
      {Op::divide,               arithmetic,   result},
      {Op::remainder,            arithmetic,   result},
      {Op::bit_and,              arithmetic,   result},
      {Op::bit_or,               arithmetic,   result},
      {Op::bit_xor,              arithmetic,   result},
      {Op::shift_left,           arithmetic,   result},
      {Op::shift_right,          arithmetic,   result},
      {Op::equal,                arithmetic,   result},
      {Op::not_equal,            arithmetic,   result},
      {Op::less,                 arithmetic,   result},
      {Op::less_equal,           arithmetic,   result},
      {Op::move,                 arithmetic,   result},
      {Op::jump,                 jump,         0},
      {Op::jump_if_equal,        branch,       0},
      {Op::jump_if_not_equal,    branch,       0},
      {Op::jump_if_less,         branch,       0},
      {Op::jump_if_less_equal,   branch,       0},
      {Op::loop,                 jump,         0},
      {Op::next_operation,       jump,         0},
      {Op::check_index,          local,        0},
      {Op::load_private,         local,        result},
      {Op::store_private,        local,        0},
      {Op::load,                 access,       result | reads},
      {Op::store,                access,       writes},
      {Op::swap,                 access,       result | reads | writes},
      {Op::cas,                  access,       result | reads | writes},
      {Op::fetch_add,            access,       result | reads | writes},
      {Op::fetch_and,            access,       result | reads | writes},
      {Op::fetch_or,             access,       result | reads | writes},
      {Op::fetch_xor,            access,       result | reads | writes},
      {Op::load_exclusive,       access,       result | reads | exclusive},
      {Op::store_exclusive,      access,       result | writes | exclusive},
      {Op::prefetch,             delay,        0},
      {Op::fence,                delay,        0},
      {Op::hint,                 delay,        0},
      {Op::wfe,                  wait,         0},
      {Op::work,                 delay,        0},
      {Op::sleep,                kernel_call,  0},
      {Op::wait_for_io,          kernel_call,  0},
      {Op::sched_yield,          kernel_call,  0},
      {Op::futex_wait,           kernel_call,  0},
      {Op::futex_wake,           kernel_call,  0},
      {Op::syscall,              kernel_call,  0},
      {Op::serial_syscall,       kernel_call,  0},
      {Op::page_fault,           kernel_call,  0},
      {Op::now,                  query,        result},
      {Op::random,               query,        result},
      {Op::random_exponential,   query,        result},
      {Op::cpu_id,               query,        result},
      {Op::node_id,              query,        result},
      {Op::panic,                verdict,      0},
      {Op::assertion,            verdict,      0},
      {Op::take_role,            tally,        0},
      {Op::count,                tally,        0},
      {Op::record_time,          tally,        0},
      {Op::acquire_begin,        bracket,      0},
      {Op::acquire_end,          bracket,      0},
      {Op::release_begin,        bracket,      0},
      {Op::release_end,          bracket,      0},
      {Op::try_begin,            bracket,      0},
      {Op::try_end,              bracket,      0},
  });
  // clang-format on
  std::array<Opcode, rows.size()> by_op{};
  for (const Opcode& row : rows) by_op.at(static_cast<int>(row.op)) = row;
  return by_op;
}();

constexpr OpKind kind_of(Op op) {
  return opcodes[static_cast<int>(op)].kind;
}

constexpr bool has_traits(Op op, int traits) {
  return (opcodes[static_cast<int>(op)].traits & traits) == traits;
}

constexpr bool is_arithmetic(Op op) {
  return kind_of(op) == OpKind::arithmetic;
}

constexpr bool is_conditional_jump(Op op) {
  return kind_of(op) == OpKind::branch;
}

constexpr bool has_code_target(Op op) {
  return kind_of(op) == OpKind::jump || is_conditional_jump(op);
}

constexpr bool is_access(Op op) {
  return kind_of(op) == OpKind::access;
}

constexpr bool takes_time_in_user_mode(Op op) {
  return is_access(op) || kind_of(op) == OpKind::delay;
}

constexpr bool takes_time(Op op) {
  return takes_time_in_user_mode(op) || kind_of(op) == OpKind::wait || kind_of(op) == OpKind::kernel_call;
}

constexpr bool has_result(Op op) {
  return has_traits(op, Opcode::result);
}

constexpr bool reads_memory(Op op) {
  return has_traits(op, Opcode::reads);
}

constexpr bool writes_memory(Op op) {
  return has_traits(op, Opcode::writes);
}

constexpr bool is_atomic(Op op) {
  return has_traits(op, Opcode::reads | Opcode::writes);
}

constexpr bool is_exclusive(Op op) {
  return has_traits(op, Opcode::exclusive);
}

}  // namespace spinlab
