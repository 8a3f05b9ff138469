#pragma once

// This header is slow to compile: include it from .cpp files only.
#include <nlohmann/json.hpp>
#include <string>

namespace spinlab {

using Json = nlohmann::ordered_json;

// Bytes that are not UTF-8, as a command line can hold, become U+FFFD. NaN becomes null.
inline std::string json_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace spinlab
