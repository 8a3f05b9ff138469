#include <utility>

#include "program/compiler/generator.h"
#include "program/compiler/names.h"

namespace spinlab::language {

Value Generator::call_function(const Expression& call, const Use& use) {
  const Statement* function = frame_->scope->function(call.name);
  if (function == nullptr) code_.fail(in_quotes(call.name) + " is not defined with these parameters");
  check_argument_count(frame_->scope->part->source, call, function->parameter_count);

  const std::size_t temporaries = code_.temporaries();
  Frame frame{.scope = frame_->scope, .copy = frame_->copy, .function = function, .use = use};
  frame.locals.resize(function->locals.size());
  for (int i = 0; i < function->parameter_count; ++i) {
    const Expression& argument = call.operands[i];
    const Local::Kind kind = function->locals[i].kind;
    Symbol& bound = frame.locals[i];
    if (kind == Local::Kind::shared) bound = address_of(argument);
    if (kind == Local::Kind::lock) bound = lock_of(argument);
    if (kind == Local::Kind::integer) bound.value = evaluate_operand(call, i);
    // The callee cannot reach the caller's locals, but it can change a private variable.
    const bool is_local = kind == Local::Kind::integer && argument.local != none;
    if (bound.value.kind == Value::Kind::variable && !is_local) bound.value = code_.copy(bound.value);
    if (kind == Local::Kind::integer) bind(frame, i, Value(bound.value), std::nullopt);
  }
  const Value result = inline_call(frame);
  code_.keep_temporaries(temporaries);
  return result;
}

Value Generator::inline_call(Frame& frame) {
  spend(frame.locals.size());
  frame.end = code_.label();
  Frame* const caller = std::exchange(frame_, &frame);
  generate(frame.function->body[0]);
  frame_ = caller;
  if (code_.reachable() && frame.use.kind != Use::Kind::effect) {
    code_.fail(in_quotes(frame.function->name) + " can end without returning a value");
  }
  code_.place(frame.end);
  if (frame.returns == 0) return constant(0);
  if (frame.result.is_invariant()) {
    if (frame.result_move != none) code_.cancel(frame.result_move);
    return frame.result;
  }
  return {
      .reg = *frame.use.into, .unit = frame.result.unit, .low = frame.result.low, .high = frame.result.high};
}

void Generator::call_entry_point(Scope& scope, const std::string& name, const Value& copy) {
  Frame frame{.scope = &scope, .copy = copy, .function = scope.function(name)};
  frame.locals.resize(frame.function->locals.size());
  inline_call(frame);
}

void Generator::call_lock(const Expression& call) {
  const Symbol lock = lock_of(call.operands[0]);
  const bool acquires = call.builtin->op == Op::acquire_begin;
  const bool is_shared = call.builtin->detail == 1 && lock.lock->function(call.name) != nullptr;
  const Register id = code_.operand(code_.compute(Op::add, constant(lock.lock->first), lock.value));
  code_.emit({.op = call.builtin->op, .b = id, .target = is_shared});
  call_entry_point(*lock.lock, std::string(acquires ? "acquire" : "release") + (is_shared ? "_shared" : ""),
                   lock.value);
  code_.emit({.op = acquires ? Op::acquire_end : Op::release_end, .b = id, .target = is_shared});
}

}  // namespace spinlab::language
