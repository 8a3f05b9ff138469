#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/check.h"

namespace spinlab::checker {

// One access or fence of the lock.
struct RelaxedOrder : OrderChange {
  bool was_reached = true;  // if not, it is left alone
  std::string needed_by;    // a function that never ran and may rely on it, so that it is left alone
  bool is_weakest = true;   // false if it was left alone, or a check of a weaker order did not finish
  std::optional<Violation> prevents;  // what the next weaker order led to
};

struct Relaxation {
  Report report;  // of the weakest orders, or of the lock as written if that does not verify
  std::vector<RelaxedOrder> orders;
};

// Weakens the lock's orders one by one, from the top, for as long as every build still verifies. No single
// order of the result can be weakened; another set may be as weak. `on_site` is told how many are done, and
// of how many.
Relaxation relax(const Request& request, const std::function<void(int, int)>& on_site = {});

}  // namespace spinlab::checker
