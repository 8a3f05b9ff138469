#include "experiment/version.h"

#include <fmt/format.h>

namespace spinlab {

std::string_view release_version() {
  return SPINLAB_VERSION;
}

std::string version_line(std::string_view model) {
  return fmt::format("spinlab {} (model {})", release_version(), model);
}

}  // namespace spinlab
