#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/check.h"

namespace spinlab::checker {

// One access or fence of the lock, as it is written.
struct RelaxedOrder {
  std::string file;
  int line = 0;
  int column = 0;
  std::string before;  // "acquire", or for a CAS with an order for failure, "acq_rel, relaxed"
  std::string after;
  bool was_reached = true;            // if not, it is left alone
  bool is_weakest = true;             // false if a check of a weaker order did not finish
  std::optional<Violation> prevents;  // what the next weaker order led to
};

struct RelaxedLine {
  std::string file;
  int line = 0;
  std::string text;  // with its indentation in the file
};

struct Relaxation {
  Report report;  // of the weakest orders, or of the lock as written if that does not verify
  std::vector<RelaxedOrder> orders;
  std::vector<RelaxedLine> lines;  // those that change
};

// Weakens the lock's orders one by one, from the top, for as long as it still verifies. No single order of
// the result can be weakened; another set may be as weak. `on_site` is told how many are done, and of how
// many.
Relaxation relax(const Request& request, const std::function<void(int, int)>& on_site = {});

}  // namespace spinlab::checker
