#pragma once

#include <span>
#include <string_view>

namespace spinlab {

// A file that the build compiled in; see tools/cmake/embed.cmake.
struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

}  // namespace spinlab
