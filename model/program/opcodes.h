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

// The opcodes of each kind, for `case SPINLAB_ACCESS_OPS:`. A switch over opcodes has no default. It names
// those that it handles one by one, and the other kinds by these, so a forgotten opcode does not compile.
// clang-format off
#define SPINLAB_ARITHMETIC_OPS \
  Op::add: case Op::subtract: case Op::multiply: case Op::divide: case Op::remainder: case Op::bit_and: \
  case Op::bit_or: case Op::bit_xor: case Op::shift_left: case Op::shift_right: case Op::equal: \
  case Op::not_equal: case Op::less: case Op::less_equal: case Op::move
#define SPINLAB_JUMP_OPS Op::jump: case Op::loop: case Op::next_operation
#define SPINLAB_BRANCH_OPS \
  Op::jump_if_equal: case Op::jump_if_not_equal: case Op::jump_if_less: case Op::jump_if_less_equal
#define SPINLAB_LOCAL_OPS Op::check_index: case Op::load_private: case Op::store_private
#define SPINLAB_ACCESS_OPS \
  Op::load: case Op::store: case Op::swap: case Op::cas: case Op::fetch_add: case Op::fetch_and: \
  case Op::fetch_or: case Op::fetch_xor: case Op::load_exclusive: case Op::store_exclusive
#define SPINLAB_DELAY_OPS Op::prefetch: case Op::fence: case Op::hint: case Op::work
#define SPINLAB_WAIT_OPS Op::wfe
#define SPINLAB_KERNEL_CALL_OPS \
  Op::sleep: case Op::wait_for_io: case Op::sched_yield: case Op::futex_wait: case Op::futex_wake: \
  case Op::syscall: case Op::serial_syscall: case Op::page_fault
#define SPINLAB_QUERY_OPS Op::now: case Op::random: case Op::random_exponential: case Op::cpu_id: case Op::node_id
#define SPINLAB_VERDICT_OPS Op::panic: case Op::assertion
#define SPINLAB_TALLY_OPS Op::take_role: case Op::count: case Op::record_time
#define SPINLAB_BRACKET_OPS \
  Op::acquire_begin: case Op::acquire_end: case Op::release_begin: case Op::release_end: case Op::try_begin: \
  case Op::try_end
// The jumps and the private arrays.
#define SPINLAB_CONTROL_OPS SPINLAB_JUMP_OPS: case SPINLAB_LOCAL_OPS
// All that the interpreter leaves to its host, apart from accesses.
#define SPINLAB_HOSTED_OPS \
  SPINLAB_DELAY_OPS: case SPINLAB_WAIT_OPS: case SPINLAB_KERNEL_CALL_OPS: case SPINLAB_QUERY_OPS: \
  case SPINLAB_VERDICT_OPS: case SPINLAB_TALLY_OPS: case SPINLAB_BRACKET_OPS
// clang-format on

struct Opcode {
  enum Trait : std::uint8_t {
    result = 1,     // it writes register a
    reads = 2,      // shared memory
    writes = 4,     // likewise, even if the value stays the same
    exclusive = 8,  // it uses the monitor
  };

  OpKind kind = OpKind::arithmetic;
  std::uint8_t traits = 0;
};

constexpr Opcode describe_opcode(Op op) {
  using enum OpKind;
  using enum Opcode::Trait;
  switch (op) {
    case SPINLAB_ARITHMETIC_OPS: return {arithmetic, result};
    case SPINLAB_JUMP_OPS: return {jump};
    case SPINLAB_BRANCH_OPS: return {branch};
    case Op::check_index:
    case Op::store_private: return {local};
    case Op::load_private: return {local, result};
    case Op::load: return {access, result | reads};
    case Op::store: return {access, writes};
    case Op::swap:
    case Op::cas:
    case Op::fetch_add:
    case Op::fetch_and:
    case Op::fetch_or:
    case Op::fetch_xor: return {access, result | reads | writes};
    case Op::load_exclusive: return {access, result | reads | exclusive};
    case Op::store_exclusive: return {access, result | writes | exclusive};
    case SPINLAB_DELAY_OPS: return {delay};
    case SPINLAB_WAIT_OPS: return {wait};
    case Op::sleep:
    case Op::wait_for_io:
    case Op::sched_yield:
    case Op::syscall:
    case Op::serial_syscall:
    case Op::page_fault: return {kernel_call};
    case Op::futex_wait:
    case Op::futex_wake: return {kernel_call, result};
    case SPINLAB_QUERY_OPS: return {query, result};
    case SPINLAB_VERDICT_OPS: return {verdict};
    case SPINLAB_TALLY_OPS: return {tally};
    case SPINLAB_BRACKET_OPS: return {bracket};
  }
  return {};
}

// A table, so that a question about an opcode is one load. Nothing may depend on the order of `Op`.
inline constexpr auto opcodes = [] {
  std::array<Opcode, 256> by_op{};
  for (std::size_t op = 0; op < by_op.size(); ++op) by_op.at(op) = describe_opcode(static_cast<Op>(op));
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
