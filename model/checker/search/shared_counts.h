#pragma once

#include <map>
#include <set>
#include <utility>

#include "checker/code/range.h"

namespace spinlab::checker {

// Thrown when a word turns out to count without end. The search must start again.
struct Runaway {
  int word;
};

// Finds the shared words that a spin loop keeps adding to, and turns their high counts into a range.
class SharedCounts {
 public:
  SharedCounts(int threads, int rounds) : threads_(threads), longest_run_(2 * threads * rounds + 8) {}

  // What a loop leaves in a word when it writes `value` over `old`. Throws Runaway.
  Range written(int word, const Range& old, const Range& value);

  void forget(int word) { exact_within_.erase(word); }

  // For each such word, the values that stay exact.
  [[nodiscard]] const std::map<int, Range>& found() const { return exact_within_; }

 private:
  int threads_;
  int longest_run_;
  std::set<std::pair<int, Word>> written_;
  std::map<int, Range> exact_within_;
  std::set<int> wrapping_;  // whose steps are so large that a real run would wrap them
};

}  // namespace spinlab::checker
