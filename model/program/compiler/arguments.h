#pragma once

#include <string>
#include <string_view>

#include "program/compiler/syntax.h"

namespace spinlab::language {

// Refuses a call with too many or too few arguments.
void check_argument_count(const Expression& call, std::size_t fewest, std::size_t most);

// Why this text cannot be the memory order that is a built-in call's argument `index`; empty if it can.
std::string flaw_in_order(const Expression& call, std::size_t index, std::string_view text);

// Refuses anything but the name of a role, counter or timer, in quotes.
void check_tally_name(const Expression& argument);

}  // namespace spinlab::language
