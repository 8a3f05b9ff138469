#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>

#include "settings/node.h"

// A lesson's text takes its figures from the runs: "{duration}", or with a noun, "{count:request}".
namespace spinlab::teach {

using Facts = std::map<std::string, std::variant<std::string, std::int64_t>>;

// Whether `facts` has everything that the text asks for.
bool can_fill(const Node& text, const Facts& facts);

// "{{" is a plain brace. Throws an InputError for a placeholder that is unknown or unclosed.
std::string fill(const Node& node, const Facts& facts);

}  // namespace spinlab::teach
