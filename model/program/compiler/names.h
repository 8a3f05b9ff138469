#pragma once

#include <map>
#include <string>
#include <vector>

#include "program/compiler/syntax.h"

namespace spinlab::language {

// How the code uses one parameter.
struct ParamUse {
  std::vector<std::string> words;  // those that it is compared with
  bool as_value = false;
  bool as_order = false;
};
using ParamUses = std::map<std::string, ParamUse>;

// Checks what holds whatever the parameters are, in dead code too: that names exist, that calls have the
// right arguments, and that nothing recurses. Ties each name to its local or built-in.
ParamUses check_names(const std::vector<Param>& params, std::vector<Statement>& declarations);

}  // namespace spinlab::language
