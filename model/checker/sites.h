#pragma once

#include <compare>
#include <map>
#include <string>
#include <vector>

#include "checker/trials.h"

// The accesses and fences as they are written, across all trials, and changes to their orders.
namespace spinlab::checker {

// A source, named so that it is the same in every trial.
std::string source_name(const SourceText& source);

// Likewise for an order site. Names sort in the order of the text.
struct SiteName {
  std::string source;
  int line = 0;
  int column = 0;

  auto operator<=>(const SiteName&) const = default;
};

SiteName site_name(const Program& program, const OrderSite& site);

struct Orders {
  Order order = Order::seq_cst;
  Order failure = Order::seq_cst;  // of a CAS; for the rest, the one that `order` implies

  auto operator<=>(const Orders&) const = default;
};

// Whether `b` orders all that `a` does.
bool is_at_most(Orders a, Orders b);

struct Site {
  OrderSite written;  // in the first trial that has it
  SourceText source;
  std::vector<Orders> orders;  // that the trials give it, since an order may depend on the build

  // Whether the text gives a CAS a second order.
  [[nodiscard]] bool names_failure_order() const;
  // All that it could be given, each after those that are weaker.
  [[nodiscard]] std::vector<Orders> choices() const;
  [[nodiscard]] OrderChange change_to(Orders after) const;
};

// It leaves out plain accesses, which have no order to change.
using Sites = std::map<SiteName, Site>;
Sites sites_of(const Trials& trials);

using Reordering = std::map<SiteName, Orders>;
Program reordered(Program program, const Reordering& changes);
Trials reordered(Trials trials, const Reordering& changes);
std::vector<ChangedLine> changed_lines(const Sites& sites, const Reordering& changes);

}  // namespace spinlab::checker
