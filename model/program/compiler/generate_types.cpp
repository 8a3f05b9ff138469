// The type of an expression that is not evaluated. The side of `?:` that a constant rules out still has a say
// in the type of the other.
#include <utility>

#include "program/compiler/generator.h"
#include "program/opcodes.h"

namespace spinlab::language {

// Null if these parameters leave it undeclared.
const Symbol* Generator::find_symbol(const Expression& name) const {
  if (name.kind != Expression::Kind::name && name.kind != Expression::Kind::element) return nullptr;
  if (name.local != none) return &frame_->locals[name.local];
  for (const std::map<std::string, Symbol>* symbols :
       {&std::as_const(frame_->scope->symbols), &target_symbols_}) {
    if (const auto found = symbols->find(name.name); found != symbols->end()) return &found->second;
  }
  return nullptr;
}

Type Generator::type_of(const Expression& expression) {
  spend(1);
  const auto operand = [&](std::size_t index) { return type_of(expression.operands[index]); };
  switch (expression.kind) {
    case Expression::Kind::number: return expression.number.type;
    case Expression::Kind::text: return literal_type;
    case Expression::Kind::name:
    case Expression::Kind::element: {
      const Symbol* symbol = find_symbol(expression);
      return symbol != nullptr ? symbol->value.type : literal_type;
    }
    case Expression::Kind::call:
    case Expression::Kind::method: return type_of_call(expression);
    case Expression::Kind::binary: return result_type(expression.op, operand(0), operand(1));
    case Expression::Kind::both:
    case Expression::Kind::either: return result_type(Op::not_equal, operand(0), operand(1));
    case Expression::Kind::choice: return choice_type(operand(1), operand(2));
    case Expression::Kind::assign:
    case Expression::Kind::assign_after: return operand(0);
    case Expression::Kind::sequence: return operand(1);
    case Expression::Kind::cast: return expression.type;
  }
  return int_type;
}

Type Generator::type_of_call(const Expression& call) {
  if (call.builtin == nullptr) {
    const Scope* scope = frame_->scope;
    if (call.kind == Expression::Kind::method) {
      const Symbol* lock = find_symbol(call.operands[0]);
      scope = lock != nullptr ? lock->lock : nullptr;
    }
    const Statement* function = scope != nullptr ? scope->function(call.name) : nullptr;
    if (function == nullptr || !function->type || function->type == auto_type) return word_type;
    return *function->type;
  }
  if (call.builtin->form == Builtin::Form::extreme)
    return choice_type(type_of(call.operands[0]), type_of(call.operands[1]));
  if (call.builtin->form == Builtin::Form::compare_exchange) return bool_type;
  if (call.builtin->form != Builtin::Form::access || !reads_memory(call.builtin->op)) return int_type;
  const Expression& word = call.operands[0];
  if (word.builtin != nullptr) return part_type(word.builtin->detail);
  const Symbol* symbol = find_symbol(word);
  return symbol != nullptr ? symbol->stored_type : word_type;
}

}  // namespace spinlab::language
