#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "checker/check.h"

namespace spinlab {

// "verified", "unfinished" or the violation.
inline std::string outcome_of(const checker::Report& report) {
  return report.violation ? name_of(*report.violation) : name_of(report.verdict);
}

inline checker::Request request_for(const std::string& code, checker::Size size = {2, 2}) {
  return {.lock = {.code = code}, .sizes = {size}, .runs_long_schedule = false};
}

inline std::string outcome_of(const std::string& code, checker::Size size = {2, 2}) {
  return outcome_of(checker::check(request_for(code, size)));
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

// The lock's code, with these of its lines changed.
inline std::string with_lines_pasted(const PartSource& lock, const std::vector<checker::ChangedLine>& lines) {
  std::string code = lock.code;
  for (const checker::ChangedLine& line : lines) {
    std::size_t begin = 0;
    for (int number = std::max(lock.place.line, 1); number < line.line; ++number)
      begin = code.find('\n', begin) + 1;
    code.replace(begin, code.find('\n', begin) - begin, line.text.substr(std::max(lock.place.column, 1) - 1));
  }
  return code;
}

inline std::string with_acquire(const std::string& body) {
  return "shared word; shared other; acquire() {" + body + "} release() { store(word, 0); }";
}

}  // namespace spinlab
