#pragma once

#include <cstddef>
#include <string>

namespace spinlab {

inline constexpr std::size_t page_width = 100;

// In characters, not bytes.
std::size_t width_of(const std::string& text);

// Breaks lines at spaces, and spells out control characters. The result ends in a newline.
std::string wrapped(const std::string& text, std::size_t width = page_width);

}  // namespace spinlab
