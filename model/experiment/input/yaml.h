#pragma once

#include <string>

#include "settings/node.h"

namespace spinlab {

inline constexpr int most_nesting = 32;
inline constexpr int most_yaml_values = 500'000;  // with aliases expanded
inline constexpr int most_keys = 10'000;          // in one map

// The format of every file that this version reads and writes.
inline constexpr int file_format = 1;

// One document, with aliases and merge keys expanded, from UTF-8, UTF-16 or UTF-32. Throws InputError.
Node parse_yaml(const std::string& bytes, const std::string& file);
// The same for a location (see bundle.h) that was written at `named_at`.
Node read_yaml(const std::string& location, const Place& named_at = {});

// Checks that a file's root is a map, of a format that we know, and removes its `format` key.
Node without_format(Node root);

// The same bytes on every host. parse_yaml reads them back to an equal node.
std::string to_yaml(const Node& map);

}  // namespace spinlab
