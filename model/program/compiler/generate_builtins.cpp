#include <utility>

#include "program/arithmetic.h"
#include "program/compiler/generator.h"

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

Value Generator::call_builtin(const Expression& call, Into into) {
  using Form = Builtin::Form;
  switch (call.builtin->form) {
    case Form::access: return access(call, into);
    case Form::instruction: return instruction(call, into);
    case Form::chance: return chance(call, into);
    case Form::extreme: return extreme(call);
    case Form::thread_id: return code_.thread_id();
    case Form::part: code_.fail(call.name + "() names part of a shared word; read it with load()");
    case Form::lock: call_lock(call); break;
    case Form::panic: code_.emit({.op = Op::panic, .target = code_.text(call.operands[0].name)}); break;
    case Form::pause:
      if (const std::optional<Instruction>& pause = frame_->scope->part->pause) code_.emit(*pause);
      break;
    case Form::require: {
      const Value holds = evaluate_constant(call.operands[0], "what is required");
      if (holds.real() == 0 && code_.reachable()) code_.fail(holds, call.operands[1].name);
    }
  }
  return constant(0);
}

Value Generator::access(const Expression& call, Into into) {
  Symbol word = address_of(call.operands[0]);
  word.value = kept_from_later_operands(word.value, call, 0);
  Instruction access{
      .op = call.builtin->op, .width = static_cast<std::uint8_t>(word.width), .b = code_.operand(word.value)};
  if (call.operands.size() > 1) access.c = code_.operand(evaluate_operand(call, 1));
  if (call.operands.size() > 2) access.d = code_.operand(evaluate_operand(call, 2));
  if (!call.builtin->has_result) {
    code_.emit(access);
    return constant(0);
  }
  const bool is_loop = target_.llsc && is_atomic(access.op);
  // Such a loop still needs its operands after it has written its result.
  if (is_loop && (into == access.b || into == access.c || into == access.d)) into.reset();
  access.a = code_.destination(into);
  if (is_loop) {
    exclusive_loop(access);
  } else {
    code_.emit(access);
  }
  return {.reg = access.a};
}

// As compilers emit it: a swap stores whatever it read, and a CAS that fails leaves without storing.
void Generator::exclusive_loop(const Instruction& atomic) {
  const Label retry = code_.label();
  const Label done = code_.label();
  const Value old{.reg = atomic.a};
  Value argument{.reg = atomic.c};
  if (atomic.op == Op::cas && atomic.width < word_bytes)
    argument = code_.compute(Op::bit_and, argument, constant((Word{1} << (8 * atomic.width)) - 1));
  const Value scratch{.reg = code_.temporary()};
  code_.place(retry);
  code_.emit({.op = Op::load_exclusive, .width = atomic.width, .a = atomic.a, .b = atomic.b});
  Register updated = atomic.c;
  if (atomic.op == Op::cas) {
    code_.jump_if(Op::equal, old, argument, false, done);
    updated = atomic.d;
  } else if (atomic.op != Op::swap) {
    updated = code_.compute(arithmetic_of(atomic.op), old, argument, scratch.reg).reg;
  }
  code_.emit(
      {.op = Op::store_exclusive, .width = atomic.width, .a = scratch.reg, .b = atomic.b, .c = updated});
  code_.jump_if(Op::equal, scratch, constant(0), false, done);
  code_.jump(retry, Op::loop);
  code_.place(done);
}

Value Generator::instruction(const Expression& call, Into into) {
  const Op op = call.builtin->op;
  const Value argument = call.operands.empty() ? constant(-1) : evaluate(call.operands[0]);
  if (!code_.reachable()) return constant(0);
  if (call.builtin->has_result) return draw(op, code_.whole(argument), into);
  if (!call.operands.empty()) {
    const Visit visit(*this, call.operands[0].at);
    if (argument.unit == Unit::number && argument.fraction != 0.0) {
      code_.fail(argument, call.name + "() takes a time, which needs a unit: ns, us, ms, s or cycles");
    }
    if (argument.is_constant() && argument.real() < 0)
      code_.fail(argument, call.name + "() cannot take a negative time");
  }
  if (op == Op::work && code_.whole(argument).is(0)) return constant(0);
  code_.emit({.op = op, .b = call.builtin->arguments.empty() ? Register{0} : code_.operand(argument)});
  return constant(0);
}

// The built-ins that ask the simulator for a number.
Value Generator::draw(Op op, const Value& argument, Into into) {
  Value result{.unit = op == Op::now ? Unit::time : argument.unit};
  const Word end = op == Op::cpu_id ? target_.cpus : op == Op::node_id ? target_.nodes : argument.high;
  if (op != Op::now && op != Op::random_exponential && end > 0) {
    if (end == 1 && (op != Op::random || argument.is(1))) return constant(0);
    result.low = 0;
    result.high = end - 1;
  }
  if (op == Op::random_exponential && argument.is(0)) return argument;
  result.reg = code_.destination(into);
  const bool has_argument = op == Op::random || op == Op::random_exponential;
  code_.emit({.op = op, .a = result.reg, .b = has_argument ? code_.operand(argument) : Register{0}});
  return result;
}

Value Generator::chance(const Expression& call, Into into) {
  constexpr Word resolution = 1'000'000'000;
  const Value probability = evaluate_constant(call.operands[0], "a probability");
  if (probability.real() < 0 || probability.real() > 1)
    code_.fail(probability, "a probability is from 0 to 1");
  const auto threshold = static_cast<Word>(probability.real() * resolution);
  if (threshold == 0 || threshold == resolution) return constant(threshold != 0);
  return code_.compute(Op::less, draw(Op::random, constant(resolution), {}), constant(threshold), into);
}

Value Generator::extreme(const Expression& call) {
  const Value first = evaluate_operand(call, 0);
  const Value second = evaluate_operand(call, 1);
  const bool greater = call.builtin->detail == 1;
  const Value& low = greater ? second : first;
  const Value& high = greater ? first : second;
  if (const std::optional<Value> first_wins = fold(Op::less_equal, low, high))
    return first_wins->is(1) ? first : second;
  Value result = code_.copy(first);
  result.unit = common_unit(first.unit, second.unit);
  const Label done = code_.label();
  code_.jump_if(Op::less_equal, low, high, true, done);
  code_.move(result.reg, second);
  code_.place(done);
  return result;
}

}  // namespace spinlab::language
