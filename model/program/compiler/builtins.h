#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "program/compiler.h"

namespace spinlab::language {

struct Builtin {
  enum class Form {
    access,       // `op` on a shared word
    instruction,  // `op`, with the argument if there is one
    part,         // names `detail` bytes of a shared word
    lock,         // `op` begins it; `detail` is 1 for shared mode
    pause,
    panic,
    chance,
    // These may also stand outside functions.
    thread_id,
    extreme,  // the greater if `detail` is 1
    require,
  };

  std::string_view name;
  // A letter for each: a shared Word, a Number, a Time, a Lock or a Message. A capital may be left out.
  std::string_view arguments;
  bool has_result = false;
  Form form = Form::instruction;
  Op op = Op::move;
  int detail = 0;
};

std::span<const Builtin> builtins();

// The constants that describe the target. A part's own names hide them.
std::vector<std::pair<std::string, Word>> target_constants(const Target& target);

}  // namespace spinlab::language
