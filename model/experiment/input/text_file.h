#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "settings/input_error.h"

namespace spinlab {

inline constexpr std::size_t most_file_bytes = 8 << 20;

// Throws an InputError at the first line, counted from `start`, that is not UTF-8.
void require_utf8(std::string_view text, Place start);
// A file's name, less any bytes that are not UTF-8.
std::string without_stray_bytes(const std::string& name);
// With "\n" line ends, and no byte order mark.
std::string with_plain_line_ends(std::string_view bytes);
// The same, for bytes that must be UTF-8.
std::string decode_text(std::string_view bytes, const std::string& file);

// What is at a location (see bundle.h), as it is or decoded. A failure is an InputError at `named_at`.
std::string read_bytes(const std::string& location, const Place& named_at = {},
                       std::size_t most_bytes = most_file_bytes);
std::string read_text(const std::string& location, const Place& named_at = {},
                      std::size_t most_bytes = most_file_bytes);

// Whether the host has something readable, other than a folder, at this path.
bool is_file(const std::string& path);

// The location of a path that was written at `named_at`: beside that file, or for a flag, as it is.
std::string locate(const std::string& path, const Place& named_at);

// Users' text for a terminal: control characters are spelt out, so that none is obeyed. A tab is a space,
// unless lines are kept.
std::string printable(std::string_view text, bool keep_newlines = false);

}  // namespace spinlab
