#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/embedded_file.h"

namespace spinlab {

// All of configs/ and experiments/, as they were at build time, in order of path.
std::span<const EmbeddedFile> bundled_files();

// A location is a path on the host, or this prefix and a bundled file's path.
inline constexpr std::string_view bundled_prefix = "bundled:";

// Lessons lie among the experiments, but are a kind of their own.
inline constexpr const char* lessons_folder = "experiments/lessons";

// Code for `include`, and things that are declared as locks are, such as a barrier.
inline constexpr const char* library_folder = "configs/library";

// The YAML files below a folder, such as "configs/locks", without that folder or ".yaml".
std::vector<std::string> bundled_names(std::string_view folder);

// The location of one of those names, however it is capitalised.
std::optional<std::string> find_bundled(std::string_view folder, std::string_view name);

}  // namespace spinlab
