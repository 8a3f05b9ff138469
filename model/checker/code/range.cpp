#include "checker/code/range.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "program/shared_memory.h"

namespace spinlab::checker {
namespace {

using Wide = __int128;

Word clamped(Wide value) {
  return static_cast<Word>(std::clamp<Wide>(value, lowest, highest));
}

Range sum(const Range& b, const Range& c) {
  return {b.low == lowest || c.low == lowest ? lowest : clamped(Wide{b.low} + c.low),
          b.high == highest || c.high == highest ? highest : clamped(Wide{b.high} + c.high)};
}

Range negated(const Range& value) {
  return {value.high == highest ? lowest : clamped(-Wide{value.high}), clamped(-Wide{value.low})};
}

Range product(const Range& b, const Range& c) {
  const std::array corners{Wide{b.low} * c.low, Wide{b.low} * c.high, Wide{b.high} * c.low,
                           Wide{b.high} * c.high};
  const auto [least, most] = std::minmax_element(corners.begin(), corners.end());
  return {clamped(*least), *most <= -Wide{highest} ? lowest : clamped(*most)};
}

// For a division or a shift by a positive constant, which keep values in order.
Range at_both_ends(Op op, const Range& b, Word c) {
  return {b.low == lowest ? lowest : evaluate(op, b.low, c),
          b.high == highest ? highest : evaluate(op, b.high, c)};
}

Range bitwise(Op op, const Range& b, const Range& c) {
  if (const std::optional<Word> offset = constant_offset(op, b, c))
    return {evaluate(Op::add, b.low, *offset), evaluate(Op::add, b.high, *offset)};
  if (op == Op::bit_and && (b.low >= 0 || c.low >= 0))
    return {0, std::min(b.low >= 0 ? b.high : highest, c.low >= 0 ? c.high : highest)};
  if (b.low < 0 || c.low < 0) return any_value;
  const auto all_ones = std::bit_ceil(static_cast<std::uint64_t>(std::max(b.high, c.high)) + 1) - 1;
  return {op == Op::bit_or ? std::max(b.low, c.low) : 0, static_cast<Word>(all_ones)};
}

Range compute_numbers(Op op, const Range& b, const Range& c) {
  const bool is_small_shift = c.low >= 0 && c.high < 63;
  switch (op) {
    case Op::add: return sum(b, c);
    case Op::subtract: return sum(b, negated(c));
    case Op::multiply: return product(b, c);
    case Op::divide:
      if (c.low > 0) return hull(at_both_ends(op, b, c.low), at_both_ends(op, b, c.high));
      return b.low >= 0 && c.low >= 0 ? Range{0, b.high} : any_value;
    case Op::remainder:
      if (c.low < 0 || c.high == 0) return any_value;
      if (b.low >= 0 && b.high < c.low) return b;
      return {b.low >= 0 ? 0 : 1 - c.high, c.high == highest ? highest : c.high - 1};
    case Op::shift_left:
      return is_small_shift ? product(b, {Word{1} << c.low, Word{1} << c.high}) : any_value;
    case Op::shift_right:
      return is_small_shift ? hull(at_both_ends(op, b, c.low), at_both_ends(op, b, c.high)) : any_value;
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor: return bitwise(op, b, c);
    case Op::move: return b;
    case Op::equal:
    case Op::not_equal:
    case Op::less:
    case Op::less_equal:
    case SPINLAB_BRANCH_OPS: return {0, 1};
    case SPINLAB_CONTROL_OPS:
    case SPINLAB_ACCESS_OPS:
    case SPINLAB_HOSTED_OPS: break;
  }
  return any_value;
}

bool is_finite(const Range& value) {
  return value.low != lowest && value.high != highest;
}

using Operands = std::vector<std::pair<Range, Range>>;

// The operands for which b + gap <= c. Only an exact value narrows the other: two intervals could shave one
// value off each other in every pass of a loop, and make the search endless.
Operands where_at_most(Range b, Range c, Word gap) {
  if (Wide{b.low} + gap > c.high) return {};
  if (c.low == c.high) {
    b.high = std::min(b.high, c.high - gap);
  } else if (b.low == b.high) {
    c.low = std::max(c.low, b.low + gap);
  }
  return {{b, c}};
}

Operands swapped(Operands operands) {
  for (auto& [b, c] : operands) std::swap(b, c);
  return operands;
}

Operands where_equal(Range b, Range c) {
  b.low = c.low = std::max(b.low, c.low);
  b.high = c.high = std::min(b.high, c.high);
  return b.low <= b.high ? Operands{{b, c}} : Operands{};
}

Operands where_different(const Range& b, const Range& c) {
  if (b.low != b.high && c.low != c.high) return {{b, c}};
  Operands operands = where_at_most(b, c, 1);
  for (const auto& above : swapped(where_at_most(c, b, 1))) operands.push_back(above);
  return operands;
}

}  // namespace

bool Range::has_at_most(Word values) const {
  return !is_time && Wide{high} - low < values;
}

Range hull(const Range& a, const Range& b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

std::optional<Word> constant_offset(Op op, const Range& b, const Range& c) {
  if ((op != Op::bit_and && op != Op::bit_or && op != Op::bit_xor) || !c.is_exact() || b.is_time) return {};
  // The values of `b` differ only in these low bits, which the instruction must leave as they are.
  const int varying = std::bit_width(static_cast<std::uint64_t>(b.low ^ b.high));
  if (varying == 64 ||
      std::countr_zero(static_cast<std::uint64_t>(op == Op::bit_and ? ~c.low : c.low)) < varying)
    return {};
  return evaluate(Op::subtract, evaluate(op, b.low, c.low), b.low);
}

Range as_number(const Range& value) {
  return value.is_time ? Range{1, highest} : value;
}

Range compute(Op op, const Range& b, const Range& c) {
  if (op == Op::move) return b;
  if (b.is_exact() && c.is_exact()) return exactly(evaluate(op, b.low, c.low));
  const bool keeps_times = op == Op::add ? !(b.is_time && c.is_time) : op == Op::subtract && b.is_time;
  Range result = keeps_times ? compute_numbers(op, b, c) : compute_numbers(op, as_number(b), as_number(c));
  // An overflow wraps, and could then give any value.
  const bool may_overflow = op == Op::add || op == Op::subtract || op == Op::multiply || op == Op::shift_left;
  const bool was_finite = is_finite(as_number(b)) && is_finite(as_number(c));
  if (result.low == highest || result.high == lowest || (may_overflow && was_finite && !is_finite(result)))
    result = any_value;
  result.is_time = keeps_times && b.is_time != c.is_time;
  return result;
}

Range truncated(const Range& value, int width) {
  if (value.is_exact()) return exactly(SharedMemory::truncate(value.low, width));
  const Range number = as_number(value);
  if (width == word_bytes) return number;
  const Word most = SharedMemory::truncate(-1, width);
  return number.low >= 0 && number.high <= most ? number : Range{0, most};
}

bool is_comparison(Op op) {
  return is_conditional_jump(op) || op == Op::equal || op == Op::not_equal || op == Op::less ||
         op == Op::less_equal;
}

Operands operands_where(Op op, Range b, Range c, bool outcome) {
  if (b.is_time != c.is_time) {
    const bool is_possible = !operands_where(op, as_number(b), as_number(c), outcome).empty();
    return is_possible ? Operands{{b, c}} : Operands{};
  }
  if (op == Op::less || op == Op::jump_if_less)
    return outcome ? where_at_most(b, c, 1) : swapped(where_at_most(c, b, 0));
  if (op == Op::less_equal || op == Op::jump_if_less_equal)
    return outcome ? where_at_most(b, c, 0) : swapped(where_at_most(c, b, 1));
  const bool are_equal = outcome == (op == Op::equal || op == Op::jump_if_equal);
  return are_equal ? where_equal(b, c) : where_different(b, c);
}

Range widened(const Range& counter, const std::vector<Word>& thresholds, bool counts_down) {
  constexpr Word few_passes = 8;
  if (counter.is_time) return {lowest, counter.high > 0 ? highest : 0, true};
  Range wide = any_value;
  for (const Word threshold : thresholds) {
    const Wide first = counts_down ? Wide{threshold} : Wide{threshold} - few_passes;
    const Wide last = counts_down ? Wide{threshold} + few_passes : Wide{threshold};
    if (counter.is_exact() && first <= counter.low && counter.high <= last) return counter;
    if (threshold <= counter.low) wide.low = std::max(wide.low, threshold + (threshold < counter.low));
    if (threshold >= counter.high) wide.high = std::min(wide.high, threshold - (threshold > counter.high));
  }
  return wide;
}

std::string to_string(const Range& value) {
  const Range number = as_number(value);
  if (number.is_exact()) return std::to_string(number.low);
  if (number == any_value) return "any value";
  if (number.high == highest) return fmt::format("{} or more", number.low);
  if (number.low == lowest) return fmt::format("{} or less", number.high);
  return fmt::format("{}..{}", number.low, number.high);
}

}  // namespace spinlab::checker
