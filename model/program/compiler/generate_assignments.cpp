#include "program/compiler/c_arithmetic.h"
#include "program/compiler/generator.h"

namespace spinlab::language {

Symbol Generator::variable(const Value& initial, std::optional<Type> declared) {
  Symbol symbol{.declared = declared, .awaits_unit = initial.is_mark()};
  // An `auto` that is none of C's types is an `int`.
  if (declared == auto_type) symbol.declared = initial.type.is_c() ? initial.type : int_type;
  symbol.value =
      Value{.kind = Value::Kind::variable, .unit = symbol.awaits_unit ? Unit::unknown : initial.unit}.as(
          initial.type);
  return symbol;
}

Symbol& Generator::assignable(const Expression& target) {
  Symbol& symbol = look_up(target);
  if (symbol.kind != Symbol::Kind::private_words &&
      (symbol.kind != Symbol::Kind::value || symbol.value.kind != Value::Kind::variable)) {
    refuse_as_value(target, symbol, true);
  }
  return symbol;
}

Generator::Slot Generator::slot_of(const Expression& variable, Symbol& symbol) {
  if (symbol.kind == Symbol::Kind::private_words)
    return {&symbol, locate(variable, symbol.words, symbol.first_register).reg};
  subscript(variable, std::nullopt);
  return {&symbol};
}

Value Generator::fetch(const Slot& slot, Into into) {
  Value value = slot.symbol->value;
  if (!slot.number) return value;
  value.kind = Value::Kind::result;
  value.reg = code_.destination(into);
  code_.emit({.op = Op::load_private, .a = value.reg, .b = *slot.number});
  return value;
}

Value Generator::put(const Slot& slot, const Value& value) {
  Value& variable = slot.symbol->value;
  const Value held =
      convert_for_variable(code_, value, slot.symbol->declared, slot.number ? Into() : variable.reg);
  // An `int` that has been given 64 bits keeps them, even beside an `unsigned`.
  if (held.type == word_type) variable.type = word_type;
  if (!slot.number) {
    code_.move(variable.reg, held);
    return variable;
  }
  code_.emit({.op = Op::store_private, .b = *slot.number, .c = code_.operand(held)});
  return held.as(variable.type);
}

// A variable that starts at 0 becomes a time or a number with the first that it is given.
void Generator::follow_unit(Symbol& symbol, Op op, const Value& operand, const Value& result) {
  const bool may_hold_both = symbol.words.shape.elements.has_value();
  if (may_hold_both || (op == Op::move && operand.is_mark())) return;
  Unit& unit = symbol.value.unit;
  if (!symbol.awaits_unit) {
    unit = common_unit(unit, result.unit);
  } else if (op == Op::move || op == Op::add || op == Op::subtract) {
    symbol.awaits_unit = false;
    unit = operand.unit;
  }
}

// As in C++17, the right side comes first.
Value Generator::assign(const Expression& assignment, bool wants_old) {
  const Expression& target = assignment.operands[0];
  Symbol& symbol = assignable(target);
  const Into own_register = symbol.kind == Symbol::Kind::value ? Into(symbol.value.reg) : std::nullopt;
  const bool is_plain = assignment.op == Op::move;
  Value operand = evaluate(assignment.operands[1], is_plain ? own_register : std::nullopt);
  if (operand.kind == Value::Kind::variable && target.may_assign) operand = code_.copy(operand);

  const Slot slot = slot_of(target, symbol);
  if (symbol.declared != bool_type) refuse_mixed_units(assignment.op, symbol.value, operand);
  Value old;
  Value result = operand;
  if (!is_plain) {
    const Value current = fetch(slot, {});
    old = wants_old && own_register ? code_.copy(current) : current;
    result = operate(code_, assignment.op, current, operand, own_register);
  }
  if (symbol.declared != bool_type) follow_unit(symbol, assignment.op, operand, result);
  const Value held = put(slot, result);
  return wants_old ? old : held;
}

}  // namespace spinlab::language
