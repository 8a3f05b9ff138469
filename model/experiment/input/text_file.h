#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "settings/input_error.h"

namespace spinlab {

inline constexpr std::size_t most_file_bytes = 8 << 20;

// UTF-8 with "\n" line ends, from UTF-8 or UTF-16 (with or without a byte order mark), or else Windows-1252.
std::string decode_text(std::string_view bytes, const std::string& file);

// The decoded text at a location (see bundle.h). A failure is an InputError at `named_at`.
std::string read_text(const std::string& location, const Place& named_at = {},
                      std::size_t most_bytes = most_file_bytes);

// Whether the host has something readable, other than a folder, at this path.
bool is_file(const std::string& path);

// The location of a path that was written at `named_at`: beside that file, or for a flag, as it is.
std::string locate(const std::string& path, const Place& named_at);

// Users' text for a terminal: control characters are spelt out, so that none is obeyed.
std::string printable(std::string_view text, bool keep_newlines = false);

}  // namespace spinlab
