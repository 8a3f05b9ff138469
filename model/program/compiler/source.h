#pragma once

#include <algorithm>
#include <string>

#include "program/compiler.h"
#include "settings/node.h"

namespace spinlab::language {

// A place in one part's code. Both count from 0.
struct Position {
  int line = 0;
  int column = 0;
};

// One part's code, and where it stands in its file.
struct Source {
  PartSource part;
  bool is_lock = false;

  [[nodiscard]] std::string title() const {
    return std::string(is_lock ? "lock" : "workload") + (part.name.empty() ? "" : " " + part.name);
  }
  [[nodiscard]] Place place(Position at) const {
    return {part.place.file.empty() ? title() : part.place.file, std::max(part.place.line, 1) + at.line,
            std::max(part.place.column, 1) + at.column};
  }
  [[noreturn]] void fail(Position at, const std::string& cause) const { throw InputError(place(at), cause); }
};

}  // namespace spinlab::language
