#include <utility>

#include "program/compiler/c_arithmetic.h"
#include "program/compiler/generator.h"

namespace spinlab::language {
namespace {

bool is_word_test(const Expression& expression) {
  return expression.kind == Expression::Kind::binary && expression.operands[1].kind == Expression::Kind::text;
}

bool calls_own_function(const Expression& expression) {
  return expression.kind == Expression::Kind::method ||
         (expression.kind == Expression::Kind::call && expression.builtin == nullptr);
}

}  // namespace

Value Generator::evaluate(const Expression& expression, Into into) {
  if (!code_.reachable()) return constant(0);
  const Visit visit(*this, expression.at);
  switch (expression.kind) {
    case Expression::Kind::name:
    case Expression::Kind::element: return read(expression, into);
    case Expression::Kind::call:
    case Expression::Kind::method:
      if (expression.builtin != nullptr) return call_builtin(expression, into);
      return call_function(expression, {.kind = Use::Kind::value, .into = code_.destination(into)});
    case Expression::Kind::binary: return binary(expression, into);
    case Expression::Kind::both:
    case Expression::Kind::either: return truth(expression, into);
    case Expression::Kind::choice: return choose(expression, into);
    case Expression::Kind::assign:
    case Expression::Kind::assign_after:
      return assign(expression, expression.kind == Expression::Kind::assign_after);
    case Expression::Kind::sequence:
      discard(expression.operands[0]);
      return evaluate(expression.operands[1], into);
    case Expression::Kind::cast:
      return convert(code_, evaluate(expression.operands[0]), expression.type, into);
    case Expression::Kind::number:
    case Expression::Kind::text: break;
  }
  return expression.number;
}

Value Generator::evaluate_operand(const Expression& parent, std::size_t index) {
  return kept_from_later_operands(evaluate(parent.operands[index]), parent, index);
}

// Operands are evaluated from left to right, so a variable is copied if another operand may change it.
Value Generator::kept_from_later_operands(const Value& value, const Expression& parent, std::size_t index) {
  const bool at_risk = value.kind == Value::Kind::variable &&
                       std::any_of(parent.operands.begin() + index + 1, parent.operands.end(),
                                   [](const Expression& later) { return later.may_assign; });
  return at_risk ? code_.copy(value) : value;
}

Value Generator::evaluate_constant(const Expression& expression, const std::string& what) {
  const Visit visit(*this, expression.at);
  const Value value = evaluate(expression);
  if (!value.is_constant()) code_.fail(what + " must be a constant");
  return value;
}

void Generator::discard(const Expression& expression) {
  if (!code_.reachable()) return;
  const Visit visit(*this, expression.at);
  if (calls_own_function(expression)) {
    call_function(expression, {});
  } else if (expression.kind == Expression::Kind::assign_after) {
    assign(expression, false);
  } else if (expression.kind == Expression::Kind::sequence) {
    for (const Expression& operand : expression.operands) discard(operand);
  } else if (expression.kind == Expression::Kind::choice) {
    const Label otherwise = code_.label();
    const Label end = code_.label();
    jump_if(expression.operands[0], false, otherwise);
    discard(expression.operands[1]);
    code_.jump(end);
    code_.place(otherwise);
    discard(expression.operands[2]);
    code_.place(end);
  } else {
    evaluate(expression);
  }
}

void Generator::jump_if(const Expression& condition, bool when, Label target) {
  if (!code_.reachable()) return;
  const Visit visit(*this, condition.at);
  const std::vector<Expression>& operands = condition.operands;
  if (condition.kind == Expression::Kind::both || condition.kind == Expression::Kind::either) {
    const bool decisive = condition.kind == Expression::Kind::either;
    const Label skip = code_.label();
    jump_if(operands[0], decisive, when == decisive ? target : skip);
    jump_if(operands[1], when, target);
    code_.place(skip);
  } else if (calls_own_function(condition)) {
    call_function(condition, {.kind = Use::Kind::jump, .when = when, .target = target});
  } else if (condition.kind != Expression::Kind::binary || !is_comparison(condition.op) ||
             is_word_test(condition)) {
    code_.jump_if(Op::not_equal, evaluate(condition), constant(0), when, target);
  } else if (operands[1].number.is(0) && (condition.op == Op::equal || condition.op == Op::not_equal)) {
    jump_if(operands[0], when == (condition.op == Op::not_equal), target);
  } else {
    Value left = evaluate_operand(condition, 0);
    Value right = evaluate_operand(condition, 1);
    if (condition.swapped) std::swap(left, right);
    refuse_mixed_units(condition.op, left, right);
    jump_on_comparison(code_, condition.op, left, right, when, target);
  }
}

Value Generator::binary(const Expression& expression, Into into) {
  if (is_word_test(expression)) {
    const ParamValue& param = frame_->scope->module->params.at(expression.operands[0].name);
    Value result = constant(param.is_word(expression.operands[1].name) == (expression.op == Op::equal));
    result.param = param.param;
    return result;
  }
  Value left = evaluate_operand(expression, 0);
  Value right = evaluate_operand(expression, 1);
  if (expression.swapped) std::swap(left, right);
  refuse_mixed_units(expression.op, left, right);
  return operate(code_, expression.op, left, right, into);
}

// Op::move stands for any choice between the two, as in min() or an assignment.
void Generator::refuse_mixed_units(Op op, const Value& left, const Value& right) {
  const bool is_sum = op == Op::add || op == Op::subtract;
  if (!is_sum && !is_comparison(op) && op != Op::move && op != Op::remainder) return;
  const Value& number = left.unit == Unit::number ? left : right;
  if (number.unit != Unit::number || (left.unit != Unit::time && right.unit != Unit::time)) return;
  // random(time + 1) includes its bound.
  if (number.is_mark() || (is_sum && number.is(1) && number.param == nullptr)) return;
  const std::string where = number.param == nullptr ? "" : " at " + to_string(place_of(code_.site));
  const std::string subject = "a plain number beside a time" + where;
  if (target_.allows_plain_times) return code_.warn(number, subject + " is taken as picoseconds");
  code_.fail(number, subject + " needs a unit: ps, ns, us, ms, s or cycles");
}

Value Generator::truth(const Expression& condition, Into into) {
  const Type type = type_of(condition);
  const Label fails = code_.label();
  jump_if(condition, false, fails);
  if (!code_.is_used(fails)) return constant(1).as(type);
  if (!code_.reachable()) {
    code_.place(fails);
    return constant(0).as(type);
  }
  const Value result{.reg = code_.destination(into), .unit = Unit::number, .low = 0, .high = 1, .type = type};
  const Label end = code_.label();
  code_.move(result.reg, constant(1));
  code_.jump(end);
  code_.place(fails);
  code_.move(result.reg, constant(0));
  code_.place(end);
  return result;
}

Value Generator::choose(const Expression& choice, Into into) {
  const Label otherwise = code_.label();
  jump_if(choice.operands[0], false, otherwise);
  if (!code_.is_used(otherwise) || !code_.reachable()) {
    const std::size_t taken = code_.is_used(otherwise) ? 2 : 1;
    code_.place(otherwise);
    const Value value = evaluate(choice.operands[taken], into);
    return as_chosen(value, choice_type(value.type, type_of(choice.operands[3 - taken])), into);
  }
  const Register result = code_.destination(into);
  const Label end = code_.label();
  const Value first = code_.whole(evaluate(choice.operands[1], result));
  code_.move(result, first);
  code_.jump(end);
  code_.place(otherwise);
  const Value second = code_.whole(evaluate(choice.operands[2], result));
  code_.move(result, second);
  code_.place(end);
  refuse_mixed_units(Op::move, first, second);
  const Value either{.reg = result,
                     .unit = unit_of_either(first, second),
                     .low = std::min(first.low, second.low),
                     .high = std::max(first.high, second.high)};
  return as_chosen(either, choice_type(first.type, second.type), result);
}

Value Generator::as_chosen(const Value& value, Type type, Into into) {
  if (value.unit == Unit::time) return value.as(word_type);
  if (value.fraction) return value;
  return type.is_c() ? convert(code_, value, type, into) : value.as(type);
}

}  // namespace spinlab::language
