#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <string_view>

#include "program/bytecode.h"
#include "program/compiler.h"
#include "program/compiler/types.h"

namespace spinlab::language {

// `unknown` is for whatever could be either, such as zero or a word read from memory.
enum class Unit { unknown, number, time };

// What the compiler knows of an expression's result.
struct Value {
  enum class Kind {
    constant,
    fixed,     // a function of the thread's number alone, computed once at the start
    result,    // in a register that keeps it for as long as it is needed
    variable,  // in a register that the program can assign to
  };

  Kind kind = Kind::result;
  Register reg = 0;
  Unit unit = Unit::unknown;
  Word low = std::numeric_limits<Word>::min();  // a constant's bounds are both its value
  Word high = std::numeric_limits<Word>::max();
  std::optional<double> fraction;  // a constant such as 0.25, which no register can hold
  const Param* param = nullptr;    // the parameter to blame if a constant does not fit its use
  Type type = int_type;

  [[nodiscard]] bool is_constant() const { return kind == Kind::constant; }
  [[nodiscard]] bool is_invariant() const { return is_constant() || kind == Kind::fixed; }
  [[nodiscard]] bool is(Word number) const { return is_constant() && !fraction && low == number; }
  [[nodiscard]] double real() const { return fraction.value_or(static_cast<double>(low)); }

  // 0, -1 or a number too large to be a mistake, which may stand for a time that is not set, or for never.
  [[nodiscard]] bool is_mark() const {
    constexpr Word huge = Word{1} << 60;
    return is_constant() && !fraction && unit != Unit::time &&
           (low == 0 || low == -1 || low >= huge || low <= -huge);
  }

  // The same value, which must be within the range of the type.
  [[nodiscard]] Value as(Type other) const {
    Value value = *this;
    value.type = other;
    value.low = std::clamp(low, other.lowest(), other.highest());
    value.high = std::clamp(high, other.lowest(), other.highest());
    return value;
  }
};

inline Value constant(Word number, Unit unit = Unit::number) {
  if (number == 0 && unit == Unit::number) unit = Unit::unknown;
  return {.kind = Value::Kind::constant, .unit = unit, .low = number, .high = number, .type = literal_type};
}

inline Value fractional(double number) {
  return {.kind = Value::Kind::constant, .unit = Unit::number, .fraction = number, .type = literal_type};
}

// A whole number, a decimal or a time, as in "12", "1ULL", "0.25" or "50ns".
std::optional<Value> read_literal(std::string_view text, double gigahertz);
[[noreturn]] void refuse_literal(std::string_view text, const Place& place, double gigahertz);

// The result of `left op right`, if it takes no instruction to find.
std::optional<Value> fold(Op op, const Value& left, const Value& right);

// The unit and bounds of `left op right`.
Value describe(Op op, const Value& left, const Value& right);

// The same value as a register would hold it; nothing for a constant that is not a whole number.
std::optional<Value> as_whole(const Value& value);

// The operator that a fetch_add or one of its kin applies; `move` for any other instruction.
Op arithmetic_of(Op atomic);

inline Unit common_unit(Unit a, Unit b) {
  return a == b ? a : Unit::unknown;
}

// Of a value that may be either of the two.
inline Unit unit_of_either(const Value& a, const Value& b) {
  if (a.is_mark() && b.is_mark()) return Unit::unknown;
  return a.is_mark() ? b.unit : b.is_mark() ? a.unit : common_unit(a.unit, b.unit);
}

inline bool is_comparison(Op op) {
  return op == Op::equal || op == Op::not_equal || op == Op::less || op == Op::less_equal;
}

}  // namespace spinlab::language
