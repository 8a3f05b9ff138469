#include "checker/search/shared_counts.h"

#include <algorithm>

#include "program/arithmetic.h"

namespace spinlab::checker {

Range SharedCounts::written(int word, const Range& old, const Range& value) {
  if (const auto known = exact_within_.find(word); known != exact_within_.end()) {
    const Range& exact = known->second;
    Range wide = value;
    if (value.high > exact.high) wide = {std::min(wide.low, exact.high + 1), highest};
    if (value.low < exact.low) wide = {lowest, std::max(wide.high, exact.low - 1)};
    return wide != value && wrapping_.contains(word) ? any_value : wide;
  }
  if (!value.is_exact() || !old.is_exact() || !written_.insert({word, value.low}).second) return value;
  const Word step = evaluate(Op::subtract, value.low, old.low);
  Word first = value.low;
  for (int run = 0; run < longest_run_; ++run) {
    first = evaluate(Op::subtract, first, step);
    if (step == 0 || !written_.contains({word, first})) return value;
  }
  const Word reach = evaluate(Op::multiply, step, threads_ + 1);
  const Word below = evaluate(Op::subtract, first, reach);
  const Word above = evaluate(Op::add, first, reach);
  exact_within_[word] = {std::min(below, above), std::max(below, above)};
  constexpr Word wraps_within_seconds = Word{1} << 36;
  if (step >= wraps_within_seconds || step <= -wraps_within_seconds) wrapping_.insert(word);
  throw Runaway{word};
}

}  // namespace spinlab::checker
