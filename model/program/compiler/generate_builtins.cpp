#include "program/compiler/c_arithmetic.h"
#include "program/compiler/generator.h"

namespace spinlab::language {

Value Generator::call_builtin(const Expression& call, Into into) {
  using Form = Builtin::Form;
  switch (call.builtin->form) {
    case Form::access: return access(call, into);
    case Form::compare_exchange: return compare_exchange(call);
    case Form::instruction: return instruction(call, into);
    case Form::chance: return chance(call, into);
    case Form::extreme: return extreme(call);
    case Form::thread_id: return code_.thread_id();
    case Form::part: code_.fail(call.name + "() names part of a shared word; read it with load()");
    case Form::lock: {
      const Symbol lock = lock_of(call.operands[0]);
      return call_lock(*call.builtin, *lock.lock, lock.value);
    }
    case Form::has_function:
      return constant(lock_of(call.operands[0]).lock->function(call.operands[1].name) != nullptr);
    case Form::fence: code_.emit_ordered({.op = Op::fence}, order_site(call)); break;
    case Form::assertion: assertion(call); break;
    case Form::tally: tally(call); break;
    case Form::panic: code_.emit({.op = Op::panic, .target = code_.text(call.operands[0].name)}); break;
    case Form::pause:
      if (const std::optional<Instruction>& pause = frame_->scope->module->pause) code_.emit(*pause);
      break;
    case Form::require: {
      const Value holds = evaluate_constant(call.operands[0], "what is required");
      if (holds.real() == 0 && code_.reachable()) code_.fail<RuledOut>(holds, call.operands[1].name);
    }
  }
  return constant(0);
}

Value Generator::evaluate_time(const Expression& call, std::size_t index) {
  const Value time = evaluate(call.operands[index]);
  if (!code_.reachable()) return constant(0);
  const Visit visit(*this, call.operands[index].at);
  if (time.unit == Unit::number && time.fraction != 0.0)
    code_.fail(time, call.name + "() takes a time, which needs a unit: ns, us, ms, s or cycles");
  if (time.is_constant() && time.real() < 0) code_.fail(time, call.name + "() cannot take a negative time");
  return time;
}

void Generator::assertion(const Expression& call) {
  const Value holds = evaluate(call.operands[0]);
  if (holds.is_constant() && holds.real() != 0) return;
  const std::string message = call.operands.size() > 1 ? call.operands[1].name : "assertion failed";
  code_.emit({.op = Op::assertion, .b = code_.operand(holds), .target = code_.text(message)});
}

void Generator::tally(const Expression& call) {
  Instruction tally{.op = call.builtin->op, .target = code_.tally(call.builtin->op, call.operands[0].name)};
  if (tally.op == Op::record_time) tally.b = code_.operand(evaluate_time(call, 1));
  if (tally.op == Op::count)
    tally.b = code_.operand(call.operands.size() > 1 ? evaluate(call.operands[1]) : constant(1));
  code_.emit(tally);
}

Value Generator::instruction(const Expression& call, Into into) {
  const Op op = call.builtin->op;
  if (call.builtin->has_result) {
    const Value argument = call.operands.empty() ? constant(-1) : evaluate(call.operands[0]);
    return code_.reachable() ? draw(op, code_.whole(argument), into) : constant(0);
  }
  Instruction instruction{.op = op, .target = call.builtin->detail};
  if (!call.operands.empty()) {
    const Value time = evaluate_time(call, 0);
    if (op == Op::work && code_.whole(time).is(0)) return constant(0);
    instruction.b = code_.operand(time);
  } else if (op == Op::page_fault) {
    instruction.b = code_.operand(constant(-1));
  }
  code_.emit(instruction);
  return constant(0);
}

// The built-ins that ask the simulator for a number.
Value Generator::draw(Op op, const Value& argument, Into into) {
  Value result{.unit = op == Op::now ? Unit::time : argument.unit};
  if (argument.type.bits == 64 || argument.type == uint32_type || op == Op::now) result.type = word_type;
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
  Value first = evaluate_operand(call, 0);
  Value second = evaluate_operand(call, 1);
  refuse_mixed_units(Op::move, first, second);
  const Type type = first.unit == Unit::time || second.unit == Unit::time
                        ? word_type
                        : choice_type(first.type, second.type);
  first = as_chosen(first, type, {});
  second = as_chosen(second, type, {});
  const bool greater = call.builtin->detail == 1;
  const Value& low = greater ? second : first;
  const Value& high = greater ? first : second;
  const bool signs_matter = type == uint64_type && (low.low < 0 || high.low < 0);
  if (!signs_matter || (low.is_constant() && high.is_constant())) {
    if (fold(Op::less_equal, low, high))
      return operate(code_, Op::less_equal, low, high).is(1) ? first : second;
  }
  Value result = code_.copy(first);
  result.unit = unit_of_either(first, second);
  const Label done = code_.label();
  jump_on_comparison(code_, Op::less_equal, low, high, true, done);
  code_.move(result.reg, second);
  code_.place(done);
  return result;
}

}  // namespace spinlab::language
