#include "program/compiler/generator.h"

namespace spinlab::language {

Symbol& Generator::look_up(const Expression& name) {
  if (name.local != none) return frame_->locals[name.local];
  Scope& scope = *frame_->scope;
  if (const auto found = scope.symbols.find(name.name); found != scope.symbols.end()) return found->second;
  if (const auto word = scope.module->params.find(name.name); word != scope.module->params.end()) {
    code_.fail(Value{.param = word->second.param}, "the code uses it as a number");
  }
  if (const auto found = target_symbols_.find(name.name); found != target_symbols_.end())
    return found->second;
  code_.fail(in_quotes(name.name) + (frame_->function != nullptr ? " is not declared with these parameters"
                                                                 : " is not declared yet"));
}

Value Generator::read(const Expression& variable, Into into) {
  Symbol& symbol = look_up(variable);
  if (symbol.kind != Symbol::Kind::value && symbol.kind != Symbol::Kind::private_words)
    refuse_as_value(variable, symbol, false);
  return fetch(slot_of(variable, symbol), into);
}

void Generator::refuse_as_value(const Expression& variable, const Symbol& symbol, bool is_write) {
  const Visit visit(*this, variable.at);
  const std::string name = in_quotes(variable.name);
  if (symbol.kind == Symbol::Kind::value) code_.fail(name + " is a constant");
  if (symbol.kind == Symbol::Kind::locks || symbol.kind == Symbol::Kind::one_lock)
    code_.fail(name + " is a lock, not a number");
  code_.fail(name + " is shared; " +
             (is_write ? "write it with store(), or an atomic such as fetch_add()" : "read it with load()"));
}

// The checked index of an array's element, or 0 for what is no array.
Value Generator::subscript(const Expression& variable, std::optional<int> count) {
  const bool has_index = variable.kind == Expression::Kind::element;
  if (has_index && !count) code_.fail(in_quotes(variable.name) + " is not an array");
  if (!has_index && count) code_.fail(in_quotes(variable.name) + " is an array, and needs an index");
  if (!has_index) return constant(0);
  const Value index = code_.whole(evaluate(variable.operands[0]));
  code_.check_index(index, *count, variable.name);
  return index;
}

// A shared word's address, or a private word's register number.
Value Generator::locate(const Expression& variable, const SharedWords& words, const Value& start) {
  const Value copy = words.shape.copies ? frame_->copy : constant(0);
  Value first = code_.compute(Op::multiply, copy, constant(words.copy_stride));
  Value second =
      code_.compute(Op::multiply, subscript(variable, words.shape.elements), constant(words.stride));
  // What is the same on every pass is added first, so that it is computed only once.
  if (second.is_invariant()) std::swap(first, second);
  return code_.compute(Op::add, code_.compute(Op::add, start, first), second);
}

Symbol Generator::address_of(const Expression& expression) {
  const Visit visit(*this, expression.at);
  if (expression.builtin != nullptr && expression.builtin->form == Builtin::Form::part) {
    const int width = expression.builtin->detail;
    const Symbol word = address_of(expression.operands[0]);
    const Value index = code_.whole(evaluate(expression.operands[1]));
    if (word.stored_type == bool_type) code_.fail("a bool has no parts");
    const int parts = word.stored_type.bytes() / width;
    if (parts == 0 || (index.is_constant() && (index.low < 0 || index.low >= parts))) {
      code_.fail("that part lies outside the " + std::to_string(word.stored_type.bytes()) +
                 " bytes of the word");
    }
    code_.check_index(index, parts, expression.name);
    const Value offset = code_.compute(Op::multiply, index, constant(width));
    return {.kind = Symbol::Kind::address,
            .value = code_.compute(Op::add, word.value, offset),
            .stored_type = part_type(width)};
  }
  if (expression.kind != Expression::Kind::name && expression.kind != Expression::Kind::element) {
    code_.fail("expected a shared word");
  }
  const Symbol& symbol = look_up(expression);
  if (symbol.kind == Symbol::Kind::address) {
    subscript(expression, std::nullopt);
    return symbol;
  }
  if (symbol.kind != Symbol::Kind::shared_words)
    code_.fail(in_quotes(expression.name) + " is not a shared word");
  return {.kind = Symbol::Kind::address,
          .value = locate(expression, symbol.words, constant(symbol.words.address)),
          .stored_type = symbol.stored_type};
}

}  // namespace spinlab::language
