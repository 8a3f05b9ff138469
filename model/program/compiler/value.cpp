#include "program/compiler/value.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "program/arithmetic.h"
#include "program/compiler/source.h"
#include "settings/units.h"

namespace spinlab::language {
namespace {

constexpr double largest_real = 9e18;

bool fits_a_word(double number) {
  return number > -largest_real && number < largest_real;
}

Word nearest(double number) {
  return static_cast<Word>(number < 0 ? number - 0.5 : number + 0.5);
}

Unit unit_of(Op op, Unit left, Unit right) {
  if (is_comparison(op)) return Unit::number;
  if (op == Op::divide && right != Unit::number) {
    return left == Unit::time && right == Unit::time ? Unit::number : Unit::unknown;
  }
  if (left == Unit::time || right == Unit::time) return Unit::time;
  return common_unit(left, right);
}

std::optional<Value> fold_reals(Op op, double left, double right, Unit unit) {
  double result = largest_real;
  switch (op) {
    case Op::equal: return constant(left == right);
    case Op::not_equal: return constant(left != right);
    case Op::less: return constant(left < right);
    case Op::less_equal: return constant(left <= right);
    case Op::add: result = left + right; break;
    case Op::subtract: result = left - right; break;
    case Op::multiply: result = left * right; break;
    case Op::divide: result = right == 0 ? largest_real : left / right; break;
    case Op::remainder:
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
    case Op::shift_left:
    case Op::shift_right:
    case Op::move:
    case SPINLAB_BRANCH_OPS:
    case SPINLAB_CONTROL_OPS:
    case SPINLAB_ACCESS_OPS:
    case SPINLAB_HOSTED_OPS: break;
  }
  if (!fits_a_word(result)) return std::nullopt;
  return unit == Unit::time ? constant(nearest(result), unit) : fractional(result);
}

std::optional<Value> fold_constants(Op op, const Value& left, const Value& right) {
  // -5 is 0 - 5, and as much a plain number as 5 is.
  const bool negates = op == Op::subtract && left.is(0) && left.unit != Unit::time;
  const Unit unit = negates ? right.unit : unit_of(op, left.unit, right.unit);
  if (left.fraction || right.fraction) return fold_reals(op, left.real(), right.real(), unit);
  // The error is left for the run, which may never get there.
  if ((op == Op::divide || op == Op::remainder) && right.is(0)) return std::nullopt;
  return constant(evaluate(op, left.low, right.low), unit);
}

std::optional<Value> fold_identity(Op op, const Value& left, const Value& right) {
  const bool ignores_zero = op == Op::add || op == Op::bit_or || op == Op::bit_xor;
  if (ignores_zero && left.is(0)) return right;
  if ((ignores_zero || op == Op::subtract || op == Op::shift_left || op == Op::shift_right) && right.is(0))
    return left;
  if (op == Op::multiply && (left.is(0) || right.is(0))) return constant(0);
  if (op == Op::multiply && left.is(1)) return right;
  if ((op == Op::multiply || op == Op::divide) && right.is(1)) return left;
  return std::nullopt;
}

// So small that sums and products of two such values cannot wrap.
bool is_small(const Value& value) {
  return value.low >= 0 && value.high < (Word{1} << 31);
}

std::optional<Word> read_bits(std::string_view digits, int base) {
  std::uint64_t bits = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), bits, base);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return static_cast<Word>(bits);
}

// As in C, it has the first type that holds it, and one that is not decimal may be unsigned.
std::optional<Value> read_integer(std::string_view written) {
  const std::string text = lower_case(written);
  const std::size_t end = text.find_last_not_of("ul") + 1;
  const std::string_view digits = std::string_view(text).substr(0, end);
  const std::string_view suffix = std::string_view(text).substr(end);
  constexpr auto suffixes = std::to_array<std::string_view>({"", "u", "l", "ul", "lu", "ll", "ull", "llu"});
  if (std::ranges::find(suffixes, suffix) == suffixes.end()) return std::nullopt;
  const bool is_unsigned = suffix.find('u') != std::string_view::npos;
  const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0b") ? 2 : 10;
  std::optional<Word> number = base == 10 ? as_integer(digits) : read_bits(digits.substr(2), base);
  if (!number && is_unsigned) number = read_bits(digits, base);
  if (!number || (is_unsigned && digits.starts_with('-'))) return std::nullopt;

  const bool is_negative = digits.starts_with('-');
  for (Type type : {int32_type, uint32_type, int64_type, uint64_type}) {
    if (type.is_signed ? is_unsigned : !is_unsigned && base == 10) continue;
    if (type.bits == 32 && suffix.find('l') != std::string_view::npos) continue;
    if (*number < (is_negative || type == uint64_type ? type.lowest() : 0) || *number > type.highest())
      continue;
    if (suffix.empty()) type.rules = Type::Rules::literal;
    return constant(*number).as(type);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Value> read_literal(std::string_view text, double gigahertz) {
  const bool has_point = text.find('.') != std::string_view::npos;
  if (const auto number = read_integer(text); number && !has_point) return number;
  if (const auto real = as_real(text))
    return fits_a_word(*real) ? std::optional(fractional(*real)) : std::nullopt;
  if (const auto time = as_time(text, gigahertz)) return constant(*time, Unit::time);
  return std::nullopt;
}

void refuse_literal(std::string_view text, const Place& place, double gigahertz) {
  // These two name the cause where they know it.
  if (as_real(text)) parse_integer(text, place);
  if (text.ends_with('s') || text.find(',') != std::string_view::npos) parse_time(text, place, gigahertz);
  throw InputError(place, in_quotes(text) + " is neither a number nor a time in ns, us, ms, s or cycles");
}

Op arithmetic_of(Op atomic) {
  switch (atomic) {
    case Op::fetch_add: return Op::add;
    case Op::fetch_and: return Op::bit_and;
    case Op::fetch_or: return Op::bit_or;
    case Op::fetch_xor: return Op::bit_xor;
    case Op::load:
    case Op::store:
    case Op::swap:
    case Op::cas:
    case Op::load_exclusive:
    case Op::store_exclusive:
    case SPINLAB_ARITHMETIC_OPS:
    case SPINLAB_BRANCH_OPS:
    case SPINLAB_CONTROL_OPS:
    case SPINLAB_HOSTED_OPS: break;
  }
  return Op::move;
}

Value describe(Op op, const Value& left, const Value& right) {
  const auto within = [&](Word low, Word high) {
    return Value{.unit = unit_of(op, left.unit, right.unit), .low = low, .high = high};
  };
  const bool apart = left.high < right.low || right.high < left.low;
  if (op == Op::equal) return within(0, !apart);
  if (op == Op::not_equal) return within(apart, 1);
  if (op == Op::less) return within(left.high < right.low, left.low < right.high);
  if (op == Op::less_equal) return within(left.high <= right.low, left.low <= right.high);
  if (op == Op::bit_and && right.low >= 0) return within(0, right.high);
  if (op == Op::remainder && left.low >= 0 && right.low > 0) return within(0, right.high - 1);
  if (is_small(left) && is_small(right)) {
    if (op == Op::add) return within(left.low + right.low, left.high + right.high);
    if (op == Op::subtract) return within(left.low - right.high, left.high - right.low);
    if (op == Op::multiply) return within(left.low * right.low, left.high * right.high);
    if (op == Op::divide && right.low > 0) return within(left.low / right.high, left.high / right.low);
  }
  return {.unit = unit_of(op, left.unit, right.unit)};
}

std::optional<Value> fold(Op op, const Value& left, const Value& right) {
  if (left.is_constant() && right.is_constant()) {
    std::optional<Value> result = fold_constants(op, left, right);
    if (result) result->param = left.param != nullptr ? left.param : right.param;
    return result;
  }
  if (left.fraction || right.fraction) return std::nullopt;
  const Value bounds = describe(op, left, right);
  if (bounds.low == bounds.high) return constant(bounds.low, bounds.unit);
  std::optional<Value> result = fold_identity(op, left, right);
  if (result && (bounds.unit == Unit::time || op == Op::divide)) result->unit = bounds.unit;
  return result;
}

std::optional<Value> as_whole(const Value& value) {
  if (!value.fraction) return value;
  constexpr double rounding_error = 1e-6;  // so that 0.63 * 1000 is whole
  if (!fits_a_word(*value.fraction)) return std::nullopt;
  Value whole = constant(nearest(*value.fraction));
  whole.param = value.param;
  whole.type = value.type;
  const double error = whole.real() - *value.fraction;
  return std::max(error, -error) < rounding_error ? std::optional(whole) : std::nullopt;
}

}  // namespace spinlab::language
