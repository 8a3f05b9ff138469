#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace spinlab {

// Where a piece of input stands. Lines and columns count from 1; 0 means that there is none.
struct Place {
  std::string file;  // or the text of a flag, such as "--set threads=x"
  int line = 0;
  int column = 0;
  bool is_flag = false;  // a path given here is relative to the working directory, and not to `file`

  static Place of_flag(std::string text) { return {.file = std::move(text), .is_flag = true}; }

  bool operator==(const Place&) const = default;
};

// "file:line:column", as compilers print it.
std::string to_string(const Place& place);

// Bad input. what() is "file:line:column: cause".
class InputError : public std::runtime_error {
 public:
  InputError(const Place& place, const std::string& cause);
};

// "; did you mean 'x'?" if one of `known` is close to `name`, and otherwise nothing.
std::string suggestion(std::string_view name, const std::vector<std::string>& known);

}  // namespace spinlab
