#pragma once

#include <algorithm>
#include <string>

#include "program/compiler.h"
#include "settings/node.h"

namespace spinlab::language {

struct Source;

// A place in one part's code. Lines and columns count from 0.
struct Position {
  const Source* source = nullptr;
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
  [[nodiscard]] Position start() const { return {this}; }
};

inline Place place_of(Position at) {
  Place place = at.source->part.place;
  if (place.file.empty()) place.file = at.source->title();
  place.line = std::max(place.line, 1) + at.line;
  place.column = std::max(place.column, 1) + at.column;
  return place;
}

[[noreturn]] inline void fail(Position at, const std::string& cause) {
  throw InputError(place_of(at), cause);
}

}  // namespace spinlab::language
