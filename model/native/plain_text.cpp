#include "native/plain_text.h"

#include <fmt/format.h>

#include <cctype>
#include <charconv>

namespace spinlab::native {

std::string escaped(std::string_view text, bool keep_spaces) {
  const std::string_view harmless = keep_spaces ? " =._-/:+()[]" : "=._-/:+()[]";
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    // A spreadsheet takes a cell that starts with = or - for a formula.
    const bool is_plain =
        std::isalnum(byte) != 0 || (!result.empty() && harmless.find(c) != std::string::npos);
    result += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return result;
}

std::string unescaped(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    result += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return result;
}

}  // namespace spinlab::native
