#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checker/relax.h"
#include "output/printout.h"

namespace spinlab {

// Only with --relax.
using RelaxedOrders = std::optional<std::vector<checker::RelaxedOrder>>;

// "mcs is broken under c11: hang"
std::string check_headline(const checker::Report& report);
// Adds what to change in the lock: the orders that would mend it, or the weakest that pass.
Printout& add_advice(Printout& printout, const checker::Report& report, const RelaxedOrders& orders);

Printout check_printout(const checker::Report& report, const RelaxedOrders& orders = {});
std::string check_text(const checker::Report& report);
std::string check_json(const checker::Report& report, const RelaxedOrders& orders);

// One check on a page. A lesson has several, each with words of its own.
struct CheckSection {
  std::string heading;
  std::string text;
  checker::Report report;
  RelaxedOrders orders;
};

// What check.js draws, as JSON.
std::string check_page_data(const std::vector<CheckSection>& sections);
std::string check_page(const std::string& title, const std::vector<CheckSection>& sections);

}  // namespace spinlab
