#include "program/compiler/arguments.h"
#include "program/compiler/generator.h"
#include "program/opcodes.h"
#include "program/orders.h"

namespace spinlab::language {
namespace {

Op arithmetic_of(Op atomic) {
  switch (atomic) {
    case Op::fetch_add: return Op::add;
    case Op::fetch_and: return Op::bit_and;
    case Op::fetch_or: return Op::bit_or;
    default: return Op::bit_xor;
  }
}

}  // namespace

Value Generator::access(const Expression& call, Into into) {
  Symbol word = address_of(call.operands[0]);
  word.value = kept_from_later_operands(word.value, call, 0);
  Instruction access{
      .op = call.builtin->op, .width = static_cast<std::uint8_t>(word.width), .b = code_.operand(word.value)};
  const std::size_t required = call.builtin->required.size();
  if (required > 1) access.c = code_.operand(evaluate_operand(call, 1));
  if (required > 2) access.d = code_.operand(evaluate_operand(call, 2));
  if (!is_access(access.op)) {
    const bool has_timeout = call.operands.size() > required;
    if (has_timeout) access.d = code_.operand(evaluate_time(call, required));
    access.target = has_timeout ? 1 : call.builtin->detail;
    // Linux compares 32 bits, which are the low half of a word.
    if (access.op == Op::futex_wait) access.width = std::min<std::uint8_t>(access.width, 4);
    if (call.builtin->has_result) access.a = code_.destination(into);
    code_.emit(access);
    return call.builtin->has_result ? Value{.reg = access.a} : constant(0);
  }
  const int site = order_site(call);
  if (!call.builtin->has_result) {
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
    argument = code_.compute(Op::bit_and, argument, constant((Word{1} << (8 * atomic.width)) - 1));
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
