#include <utility>

#include "program/compiler/arguments.h"
#include "program/compiler/c_arithmetic.h"
#include "program/compiler/generator.h"

namespace spinlab::language {
namespace {

std::string lacks(const Scope& lock, const std::string& function) {
  std::vector<std::string> known;
  known.reserve(lock.functions.size());
  for (const auto& [name, definition] : lock.functions) known.push_back(name);
  return "the " + lock.module->source.title() + " has no function " + function + "()" +
         suggestion(function, known);
}

// A `shared` parameter that states a type may change a word's sign, as a cast of a pointer would.
Type type_for_word(Type given, Type wanted, const Expression& argument) {
  if (!wanted.is_c()) return given;
  if (wanted.bits != given.bits) {
    fail(argument.at, "this word has " + std::to_string(given.bits) + " bits, but the parameter has " +
                          std::to_string(wanted.bits));
  }
  return wanted;
}

}  // namespace

Value Generator::call_function(const Expression& call, const Use& use) {
  const std::size_t temporaries = code_.temporaries();
  const bool is_method = call.kind == Expression::Kind::method;
  Frame frame{.scope = frame_->scope,
              .copy = frame_->copy,
              .acts_for_workload = frame_->acts_for_workload,
              .use = use};
  if (is_method) {
    const Symbol lock = lock_of(call.operands[0]);
    frame.scope = lock.lock;
    frame.copy = lock.value.kind == Value::Kind::variable ? code_.copy(lock.value) : lock.value;
    frame.acts_for_workload = true;
  }

  const Builtin* operation = frame.acts_for_workload ? find_builtin(call.name) : nullptr;
  if (operation != nullptr && operation->form == Builtin::Form::lock &&
      call.operands.size() == (is_method ? 1 : 0)) {
    if (use.kind != Use::Kind::effect && !operation->has_result)
      code_.fail(in_quotes(call.name) + " gives no value");
    const Value taken = call_lock(*operation, *frame.scope, frame.copy);
    if (use.kind == Use::Kind::jump) code_.jump_if(Op::not_equal, taken, constant(0), use.when, use.target);
    return taken;
  }

  frame.function = frame.scope->function(call.name);
  if (frame.function == nullptr) {
    if (is_method) code_.fail<RuledOut>({}, lacks(*frame.scope, call.name));
    code_.fail(in_quotes(call.name) + " is not defined with these parameters");
  }
  bind_arguments(frame, call);
  const Value result = inline_call(frame);
  code_.keep_temporaries(temporaries);
  return result;
}

void Generator::bind_arguments(Frame& frame, const Expression& call) {
  const Statement& function = *frame.function;
  check_argument_count(call, function.parameter_count, function.parameter_count);
  const std::size_t first = call.operands.size() - function.parameter_count;
  frame.locals.resize(function.locals.size());
  for (int i = 0; i < function.parameter_count; ++i) {
    const Expression& argument = call.operands[first + i];
    const Local::Kind kind = function.locals[i].kind;
    Symbol& bound = frame.locals[i];
    const std::optional<Type> type = function.locals[i].type;
    if (kind == Local::Kind::shared) {
      bound = address_of(argument);
      if (type) bound.stored_type = type_for_word(bound.stored_type, *type, argument);
    }
    if (kind == Local::Kind::lock) bound = lock_of(argument);
    if (kind == Local::Kind::integer)
      bound.value = convert_for_variable(code_, evaluate_operand(call, first + i), type);
    // The callee cannot reach the caller's locals, but it can change a private variable.
    const bool is_local = kind == Local::Kind::integer && argument.local != none;
    if (bound.value.kind == Value::Kind::variable && !is_local) bound.value = code_.copy(bound.value);
    if (kind == Local::Kind::integer) bind(frame, i, Value(bound.value), std::nullopt);
  }
}

Value Generator::inline_call(Frame& frame) {
  spend(frame.locals.size());
  if (code_.reachable()) frame.scope->called.insert(frame.function);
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
  frame.result.kind = Value::Kind::result;
  frame.result.reg = *frame.use.into;
  return frame.result;
}

Value Generator::call_entry_point(Scope& scope, const std::string& name, const Value& copy, Into into) {
  Frame frame{.scope = &scope, .copy = copy, .function = scope.function(name)};
  if (frame.function == nullptr) code_.fail<RuledOut>({}, lacks(scope, name));
  if (frame.function->parameter_count > 0) fail(frame.function->at, name + "() takes no parameters");
  if (into) frame.use = {.kind = Use::Kind::value, .into = into};
  frame.locals.resize(frame.function->locals.size());
  return inline_call(frame);
}

}  // namespace spinlab::language
