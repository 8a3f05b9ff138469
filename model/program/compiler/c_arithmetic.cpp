#include "program/compiler/c_arithmetic.h"

#include <bit>
#include <cstdint>
#include <limits>

namespace spinlab::language {
namespace {

bool is_non_negative(const Value& value) {
  return value.low >= 0;
}

Value wrap(Emitter& code, const Value& value, Type type, Into into) {
  const Value bias = constant(-type.lowest());
  const Value mask = constant(type.highest() - type.lowest());
  const Value biased = code.compute(Op::add, value, bias, into);
  const Value masked = code.compute(Op::bit_and, biased, mask, into);
  return code.compute(Op::subtract, masked, bias, into);
}

// A signed comparison gives the opposite answer exactly when the top bits differ.
Value compare_unsigned(Emitter& code, Op op, const Value& left, const Value& right, Into into) {
  const Value left_top = code.compute(Op::less, left, constant(0));
  const Value right_top = code.compute(Op::less, right, constant(0));
  const Value tops_differ = code.compute(Op::not_equal, left_top, right_top);
  return code.compute(Op::not_equal, code.compute(op, left, right), tops_differ, into);
}

Value shift_right_unsigned(Emitter& code, const Value& value, const Value& count, Into into) {
  const Value top = code.compute(Op::shift_right, constant(std::numeric_limits<Word>::min()), count);
  const Value kept = code.compute(Op::bit_xor, code.compute(Op::shift_left, top, constant(1)), constant(-1));
  return code.compute(Op::bit_and, code.compute(Op::shift_right, value, count), kept, into);
}

// Halving the dividend makes it a positive signed number, and leaves the quotient short by 1 at most.
Value divide_by_halving(Emitter& code, Op op, const Value& dividend, const Value& divisor, Into into) {
  const auto rest_after = [&](const Value& quotient, Into to) {
    return code.compute(Op::subtract, dividend, code.compute(Op::multiply, quotient, divisor), to);
  };
  const Value half = code.compute(Op::divide, shift_right_unsigned(code, dividend, constant(1), {}), divisor);
  // A divisor with its top bit set goes once, or not at all.
  const Value factor = code.compute(Op::multiply, code.compute(Op::less, constant(0), divisor), constant(2));
  const Value guess = code.compute(Op::multiply, half, factor);
  const Value is_short = compare_unsigned(code, Op::less_equal, divisor, rest_after(guess, {}), {});
  if (op == Op::divide) return code.compute(Op::add, guess, is_short, into);
  return rest_after(code.compute(Op::add, guess, is_short), into);
}

Value divide_unsigned(Emitter& code, Op op, const Value& dividend, const Value& divisor, Into into) {
  const auto bits = static_cast<std::uint64_t>(divisor.low);
  if (divisor.is_constant() && std::has_single_bit(bits)) {
    if (op == Op::divide) return shift_right_unsigned(code, dividend, constant(std::countr_zero(bits)), into);
    return code.compute(Op::bit_and, dividend, constant(static_cast<Word>(bits - 1)), into);
  }
  if (dividend.is_invariant() && divisor.is_invariant())
    return divide_by_halving(code, op, dividend, divisor, into);
  // Small operands take the signed instruction, which fast-forward and the checker can follow.
  const Value result{.reg = code.destination(into)};
  const Label large = code.label();
  const Label end = code.label();
  code.jump_if(Op::less, dividend, constant(0), true, large);
  code.jump_if(Op::less, divisor, constant(0), true, large);
  code.move(result.reg, code.compute(op, dividend, divisor, result.reg));
  code.jump(end);
  code.place(large);
  code.move(result.reg, divide_by_halving(code, op, dividend, divisor, result.reg));
  code.place(end);
  return result;
}

Value operate_on_uint64(Emitter& code, Op op, const Value& left, const Value& right, Into into) {
  if (op == Op::shift_right && !is_non_negative(left)) return shift_right_unsigned(code, left, right, into);
  if (!is_non_negative(left) || !is_non_negative(right)) {
    if (op == Op::less || op == Op::less_equal) return compare_unsigned(code, op, left, right, into);
    if (op == Op::divide || op == Op::remainder) return divide_unsigned(code, op, left, right, into);
  }
  return code.compute(op, left, right, into);
}

// The type to which an operator converts its operands. Times and decimals are not C's, and stay as they are.
Type operand_type(Op op, const Value& left, const Value& right) {
  if (left.unit == Unit::time || right.unit == Unit::time) return word_type;
  if ((left.fraction || right.fraction) && left.is_constant() && right.is_constant()) return literal_type;
  return is_comparison(op) ? common_type(left.type, right.type) : result_type(op, left.type, right.type);
}

// Whether arithmetic in the language's own 64 bits has plainly left C's 32, as `1 << 40` has.
bool outgrows_32_bits(Op op, const Value& right, const Value& result) {
  if (op == Op::shift_left && right.is_constant() && right.low >= 32) return true;
  if (op == Op::bit_and || op == Op::bit_or || op == Op::bit_xor || !result.is_constant()) return false;
  return result.real() < static_cast<double>(int32_type.lowest()) ||
         result.real() > static_cast<double>(uint32_type.highest());
}

}  // namespace

Value convert(Emitter& code, const Value& value, Type type, Into into) {
  const Value number = code.whole(value);
  if (number.unit == Unit::time && type.bits < 64 && type != bool_type) {
    code.fail(number,
              "a time is held in picoseconds, which need 64 bits; keep it in a uint64_t, or count "
              "in a unit, as in t / 1ns");
  }
  if (number.low >= type.lowest() && number.high <= type.highest()) return number.as(type);
  if (type == bool_type) return code.compute(Op::not_equal, number, constant(0), into).as(type);
  Value wrapped = wrap(code, number, type, into).as(type);
  wrapped.unit = number.unit;
  return wrapped;
}

Value convert_for_variable(Emitter& code, const Value& value, std::optional<Type> declared, Into into) {
  if (!declared) return value.as(word_type);
  if (declared->is_c()) return convert(code, value, *declared, into);
  if (value.unit == Unit::time) return value.as(word_type);
  if (declared == auto_type && (value.type.is_c() || !value.type.is_signed))
    return convert(code, value, value.type.as_c(), into);
  // So that the difference of two tickets can be negative, as in C.
  if (value.type == uint32_type) return convert(code, value, int32_type, into).as(int_type);
  return value.as(value.type.bits == 64 ? word_type : int_type);
}

Value operate(Emitter& code, Op op, const Value& left, const Value& right, Into into) {
  const Type type = operand_type(op, left, right);
  Type result = is_comparison(op) ? result_type(op, left.type, right.type) : type;
  if (!type.is_c()) {
    const Value value = code.compute(op, left, right, into);
    if (result.bits < 64 && outgrows_32_bits(op, right, value)) result = {64, true, result.rules};
    return value.as(result);
  }
  const bool is_shift = op == Op::shift_left || op == Op::shift_right;
  const Value b = convert(code, left, type);
  const Value c = is_shift ? code.whole(right) : convert(code, right, type);
  const Value value =
      type == uint64_type ? operate_on_uint64(code, op, b, c, into) : code.compute(op, b, c, into);
  const bool can_overflow = op == Op::add || op == Op::subtract || op == Op::multiply ||
                            op == Op::shift_left || (op == Op::divide && type.is_signed);
  return can_overflow ? convert(code, value, type, into) : value.as(result);
}

void jump_on_comparison(Emitter& code, Op op, const Value& left, const Value& right, bool when, Label label) {
  const Type type = operand_type(op, left, right);
  if (!type.is_c()) return code.jump_if(op, left, right, when, label);
  const Value b = convert(code, left, type);
  const Value c = convert(code, right, type);
  if (type != uint64_type || op == Op::equal || op == Op::not_equal)
    return code.jump_if(op, b, c, when, label);

  // The top bits decide if they differ. Branches let the checker follow a counter, as arithmetic would not.
  const Label end = code.label();
  const Label left_is_small = code.label();
  const Label tops_agree = code.label();
  code.jump_if(Op::less, b, constant(0), false, left_is_small);
  code.jump_if(Op::less, c, constant(0), true, tops_agree);
  code.jump(when ? end : label);
  code.place(left_is_small);
  code.jump_if(Op::less, c, constant(0), true, when ? label : end);
  code.place(tops_agree);
  code.jump_if(op, b, c, when, label);
  code.place(end);
}

}  // namespace spinlab::language
