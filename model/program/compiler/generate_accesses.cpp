#include <algorithm>

#include "program/compiler/arguments.h"
#include "program/compiler/c_arithmetic.h"
#include "program/compiler/generator.h"
#include "program/opcodes.h"
#include "program/orders.h"
#include "program/shared_memory.h"

namespace spinlab::language {

Instruction Generator::access_to(const Expression& call, const Symbol& word) {
  return {.op = call.builtin->op,
          .width = static_cast<std::uint8_t>(word.stored_type.bytes()),
          .b = code_.operand(kept_from_later_operands(word.value, call, 0))};
}

// Memory itself drops the high bits of a value for a narrow word.
Value Generator::operand_for(const Symbol& word, const Expression& call, std::size_t index) {
  const Value value = evaluate_operand(call, index);
  const bool needs_converting =
      word.stored_type == bool_type || (word.stored_type.is_c() && value.unit == Unit::time);
  return needs_converting ? convert(code_, value, word.stored_type) : value;
}

Value Generator::access(const Expression& call, Into into) {
  const Symbol word = address_of(call.operands[0]);
  Instruction access = access_to(call, word);
  if (!is_access(access.op)) return futex_or_prefetch(call, access, into);
  if (access.op == Op::fetch_add && word.stored_type == bool_type)
    code_.fail(call.name + "() cannot work on a bool");
  const std::size_t required = call.builtin->required.size();
  if (required > 1) {
    const Value value = operand_for(word, call, 1);
    const bool subtracts = call.builtin->detail == 1;
    access.c = code_.operand(subtracts ? code_.compute(Op::subtract, constant(0), value) : value);
  }
  if (required > 2) access.d = code_.operand(operand_for(word, call, 2));
  const Value result = emit_access(call, access, into);
  return reads_memory(access.op) ? as_read_from(word, result) : result;
}

Value Generator::compare_exchange(const Expression& call) {
  const Symbol word = address_of(call.operands[0]);
  Instruction cas = access_to(call, word);
  const Slot slot = slot_of(call.operands[1], assignable(call.operands[1]));
  cas.d = code_.operand(operand_for(word, call, 2));
  Value expected = fetch(slot, {});
  if (word.stored_type == bool_type) expected = convert(code_, expected, bool_type);
  if (cas.width < word_bytes) expected = convert(code_, expected, part_type(cas.width).as_c());
  cas.c = code_.operand(expected);

  const Value found = emit_access(call, cas, {});
  const Value stored = code_.compute(Op::equal, found, expected);
  const Label end = code_.label();
  code_.jump_if(Op::equal, stored, constant(0), false, end);
  const Value written_back = as_read_from(word, found);
  follow_unit(*slot.symbol, Op::move, written_back, written_back);
  put(slot, written_back);
  code_.place(end);
  return stored.as(bool_type);
}

Value Generator::futex_or_prefetch(const Expression& call, Instruction instruction, Into into) {
  const std::size_t required = call.builtin->required.size();
  if (required > 1) instruction.c = code_.operand(evaluate_operand(call, 1));
  const bool has_timeout = call.operands.size() > required;
  if (has_timeout) instruction.d = code_.operand(evaluate_time(call, required));
  instruction.target = has_timeout ? 1 : call.builtin->detail;
  if (target_.as_version_1_0) {
    code_.emit(instruction);
    return constant(0);
  }
  // Linux compares 32 bits, which are the low half of a word.
  if (instruction.op == Op::futex_wait) instruction.width = std::min<std::uint8_t>(instruction.width, 4);
  if (call.builtin->has_result) instruction.a = code_.destination(into);
  code_.emit(instruction);
  return call.builtin->has_result ? Value{.reg = instruction.a, .unit = Unit::number} : constant(0);
}

Value Generator::emit_access(const Expression& call, Instruction access, Into into) {
  const int site = order_site(call);
  if (!has_result(access.op)) {
    code_.emit_ordered(access, site);
    return constant(0);
  }
  const bool is_loop = target_.llsc && is_atomic(access.op);
  // Such a loop still needs its operands after it has written its result.
  if (is_loop && (into == access.b || into == access.c || into == access.d)) into.reset();
  access.a = code_.destination(into);
  if (is_loop) {
    exclusive_loop(access, site);
  } else {
    code_.emit_ordered(access, site);
  }
  return {.reg = access.a};
}

// An access gives a narrow word's bits with no sign.
Value Generator::as_read_from(const Symbol& word, const Value& bits) {
  const Type type = word.stored_type;
  return type.is_c() && type.is_signed ? convert(code_, bits, type, bits.reg) : bits.as(type);
}

int Generator::order_site(const Expression& call) {
  const auto given = [&](std::size_t index, Order otherwise) {
    return index < call.operands.size() ? order_of(call, index, call.operands[index]) : otherwise;
  };
  const std::size_t first = call.builtin->required.size();
  const Order order = given(first, default_order(call.builtin->op));
  return code_.order_site(call, order, given(first + 1, implied_failure_order(order)));
}

Order Generator::order_of(const Expression& call, std::size_t index, const Expression& order) {
  const Visit visit(*this, order.at);
  if (order.kind == Expression::Kind::text) return *order_named(order.name);
  if (order.kind == Expression::Kind::choice) {
    const bool holds = evaluate_constant(order.operands[0], "what chooses a memory order").real() != 0;
    return order_of(call, index, order.operands[holds ? 1 : 2]);
  }
  const Param* param = frame_->scope->module->params.at(order.name).param;
  if (const std::string flaw = flaw_in_order(call, index, param->text); !flaw.empty())
    code_.fail({.param = param}, "at " + to_string(place_of(order.at)) + " " + flaw);
  return *order_named(param->text);
}

// As compilers emit it: a swap stores whatever it read, and a CAS that fails leaves without storing.
void Generator::exclusive_loop(const Instruction& atomic, int site) {
  const Label retry = code_.label();
  const Label done = code_.label();
  const Value old{.reg = atomic.a};
  Value argument{.reg = atomic.c};
  if (atomic.op == Op::cas && atomic.width < word_bytes)
    argument = code_.compute(Op::bit_and, argument, constant(SharedMemory::truncate(-1, atomic.width)));
  const Value scratch{.reg = code_.temporary()};
  code_.place(retry);
  code_.emit_ordered({.op = Op::load_exclusive, .width = atomic.width, .a = atomic.a, .b = atomic.b}, site);
  Register updated = atomic.c;
  if (atomic.op == Op::cas) {
    code_.jump_if(Op::equal, old, argument, false, done);
    updated = atomic.d;
  } else if (atomic.op != Op::swap) {
    updated = code_.compute(arithmetic_of(atomic.op), old, argument, scratch.reg).reg;
  }
  code_.emit_ordered(
      {.op = Op::store_exclusive, .width = atomic.width, .a = scratch.reg, .b = atomic.b, .c = updated},
      site);
  code_.jump_if(Op::equal, scratch, constant(0), false, done);
  code_.jump(retry, Op::loop);
  code_.place(done);
}

}  // namespace spinlab::language
