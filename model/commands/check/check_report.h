#pragma once

#include <string>
#include <vector>

#include "checker/relax.h"

namespace spinlab {

// "mcs is broken under c11: hang"
std::string check_headline(const checker::Report& report);

// Whatever a user wrote is made printable here.
std::string check_text(const checker::Report& report);
std::string check_csv(const checker::Report& report);
std::string check_json(const checker::Report& report);

std::string relaxation_text(const checker::Relaxation& relaxation);
std::string relaxation_csv(const checker::Relaxation& relaxation);
std::string relaxation_json(const checker::Relaxation& relaxation);

// One check on a page. A lesson has several, each with words of its own.
struct CheckSection {
  std::string heading;
  std::string text;
  checker::Report report;
  std::vector<checker::RelaxedOrder> orders;  // with --relax
};

// What check.js draws, as JSON.
std::string check_page_data(const std::vector<CheckSection>& sections);
std::string check_page(const checker::Report& report);
std::string check_page(const std::string& title, const std::vector<CheckSection>& sections);

}  // namespace spinlab
