#pragma once

#include <string>
#include <vector>

#include "checker/relax.h"
#include "output/printout.h"

namespace spinlab {

// "mcs is broken under c11: hang"
std::string check_headline(const checker::Report& report);

Printout check_printout(const checker::Report& report);
Printout relaxation_printout(const checker::Relaxation& relaxation);
std::string check_text(const checker::Report& report);

// With `orders`, it is that of --relax.
std::string check_json(const checker::Report& report,
                       const std::vector<checker::RelaxedOrder>* orders = nullptr);

// One check on a page. A lesson has several, each with words of its own.
struct CheckSection {
  std::string heading;
  std::string text;
  checker::Report report;
  std::vector<checker::RelaxedOrder> orders;  // with --relax
};

// What check.js draws, as JSON.
std::string check_page_data(const std::vector<CheckSection>& sections);
std::string check_page(const std::string& title, const std::vector<CheckSection>& sections);

}  // namespace spinlab
