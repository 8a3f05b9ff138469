#pragma once

#include <compare>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "program/bytecode.h"

namespace spinlab::checker {

inline constexpr Word lowest = std::numeric_limits<Word>::min();
inline constexpr Word highest = std::numeric_limits<Word>::max();

// An interval of values. Nearly all hold one exact value; spin counts, large random numbers and times do not.
// An end of `lowest` or `highest` stands for infinity, so a value with such an end never wraps.
struct Range {
  Word low = 0;
  Word high = 0;
  bool is_time = false;  // then the ends count from the thread's latest reading of the clock

  [[nodiscard]] bool is_exact() const { return low == high && !is_time; }
  [[nodiscard]] bool contains(Word value) const { return low <= value && value <= high; }
  [[nodiscard]] bool covers(const Range& other) const { return low <= other.low && other.high <= high; }
  [[nodiscard]] bool meets(const Range& other) const { return low <= other.high && other.low <= high; }
  [[nodiscard]] bool has_at_most(Word values) const;

  auto operator<=>(const Range&) const = default;
};

constexpr Range exactly(Word value) {
  return {value, value};
}

inline constexpr Range any_value{lowest, highest};

// The least interval of plain numbers that covers both.
Range hull(const Range& a, const Range& b);

// The interval of a value that is used as a plain number. A time's ends are relative to the last reading of
// the clock, so they are dropped: it is only known to be positive.
Range as_number(const Range& value);

// An interval that holds every result of an arithmetic instruction. Callers rule out a divisor of exactly 0.
Range compute(Op op, const Range& b, const Range& c);

// The constant that a bitwise instruction adds to every value of `b`, if there is one. C's integer types are
// compiled to masks and sign flips, which are such additions for as long as a count does not wrap.
std::optional<Word> constant_offset(Op op, const Range& b, const Range& c);

// The value's low `width` bytes, with no sign.
Range truncated(const Range& value, int width);

bool is_comparison(Op op);

// The operands for which a comparison or a conditional jump comes out as `outcome`.
std::vector<std::pair<Range, Range>> operands_where(Op op, Range b, Range c, bool outcome);

// Widens a counter to the interval between the nearest `thresholds`. An exact one that is close to a
// threshold stays as it is.
Range widened(const Range& counter, const std::vector<Word>& thresholds, bool counts_down);

std::string to_string(const Range& value);

}  // namespace spinlab::checker
