#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "program/compiler/value.h"

namespace spinlab::language {

struct Builtin {
  enum class Form {
    access,  // `op` on a shared word; `detail` is 1 for fetch_sub() and prefetch_for_write()
    compare_exchange,
    fence,
    instruction,  // `op`, with the argument if there is one, and `detail` as its target
    part,         // names `detail` bytes of a shared word
    lock,         // `op` begins it; `detail` is 1 for shared mode
    tally,        // `op` on a role, counter or timer
    has_function,
    pause,
    panic,
    assertion,
    chance,
    thread_id,
    extreme,  // the greater if `detail` is 1
    require,
  };
  enum class Argument { word, number, time, lock, order, message, name };

  std::string_view name;
  std::vector<Argument> required;
  std::vector<Argument> optional;
  bool has_result = false;
  Form form = Form::instruction;
  Op op = Op::move;
  int detail = 0;

  [[nodiscard]] Argument argument(std::size_t index) const {
    return index < required.size() ? required[index] : optional[index - required.size()];
  }
  [[nodiscard]] bool works_outside_functions() const {
    return form == Form::thread_id || form == Form::extreme || form == Form::require;
  }
};

std::span<const Builtin> builtins();
// Null if there is none.
const Builtin* find_builtin(std::string_view name);

// The constants that describe the target, and those of C's headers. A part's own names hide them.
std::vector<std::pair<std::string, Value>> target_constants(const Target& target);

}  // namespace spinlab::language
