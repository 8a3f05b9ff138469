#pragma once

#include <compare>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "program/bytecode.h"

namespace spinlab::checker {

inline constexpr Word lowest = std::numeric_limits<Word>::min();
inline constexpr Word highest = std::numeric_limits<Word>::max();

// A value that is known to lie between two ends. Nearly all are exact; spin counts, large random numbers and
// times are not. An end of `lowest` or `highest` is no end at all, so such values never wrap.
struct Range {
  Word low = 0;
  Word high = 0;
  bool is_time = false;  // then the ends count from the thread's latest reading of the clock

  [[nodiscard]] bool is_exact() const { return low == high && !is_time; }
  [[nodiscard]] bool contains(Word value) const { return low <= value && value <= high; }
  [[nodiscard]] bool has_at_most(Word values) const;

  auto operator<=>(const Range&) const = default;
};

constexpr Range exactly(Word value) {
  return {value, value};
}

inline constexpr Range any_value{lowest, highest};

// A time as a number like any other: positive, and otherwise unknown.
Range as_number(const Range& value);

// Holds every result of an arithmetic instruction. Callers rule out a divisor of exactly 0.
Range compute(Op op, const Range& b, const Range& c);

// What is left of a value in a part of a word that is `width` bytes wide.
Range truncated(const Range& value, int width);

bool is_comparison(Op op);

// The operands for which a comparison or a conditional jump comes out as `outcome`.
std::vector<std::pair<Range, Range>> operands_where(Op op, Range b, Range c, bool outcome);

// Rounds a counter out to the nearest `thresholds`, unless it is about to reach one.
Range widened(const Range& counter, const std::vector<Word>& thresholds, bool counts_down);

std::string to_string(const Range& value);

}  // namespace spinlab::checker
