#pragma once

#include <string>
#include <vector>

#include "settings/node.h"

namespace spinlab {

// A key of a machine's `coherence` that no latency matrix shows, and that is fitted to contended runs.
struct ContentionKey {
  std::string name;
  int fewest_threads = 2;           // with which it has an effect
  std::vector<std::string> values;  // all that are plausible
  bool is_ordered = true;           // they are figures in rising order, and not words

  [[nodiscard]] int last_step() const { return static_cast<int>(values.size()) - 1; }
  // The values between two steps, as `ranges` has them.
  [[nodiscard]] Node range(int low, int high) const;
  // The range of a value that nobody has measured. A 0 was probably assumed, so the truth is small.
  [[nodiscard]] Node range_of_guess(bool is_zero) const {
    return range(0, is_zero ? last_step() / 3 : last_step());
  }
};

// What `probe` and the fit of the bundled machines choose among, and `sensitivity` moves a default within.
const std::vector<ContentionKey>& contention_keys();

}  // namespace spinlab
