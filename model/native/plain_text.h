#pragma once

#include <string>
#include <string_view>

// Users' text passes through a C++ literal, a CSV cell and perhaps a spreadsheet. As in a URL, every byte
// that could mean something to one of those becomes % and two hexadecimal digits.
namespace spinlab::native {

std::string escaped(std::string_view text, bool keep_spaces = true);
std::string unescaped(std::string_view text);

}  // namespace spinlab::native
