#pragma once

#include <string>

#include "checker/check.h"

namespace spinlab {

// "verified", "unfinished" or the violation.
inline std::string outcome_of(const checker::Report& report) {
  return report.violation ? name_of(*report.violation) : name_of(report.verdict);
}

inline checker::Request request_for(const std::string& code, checker::Size size = {2, 2}) {
  return {.lock = {.code = code}, .sizes = {size}};
}

inline std::string outcome_of(const std::string& code, checker::Size size = {2, 2}) {
  return outcome_of(checker::check(request_for(code, size)));
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace spinlab
