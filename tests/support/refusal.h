#pragma once

#include <string>

#include "settings/input_error.h"

namespace spinlab {

// The message of the InputError that `action` throws, or "accepted".
template <class Action>
std::string refusal(const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace spinlab
