#pragma once

#include <optional>
#include <string>
#include <vector>

#include "program/compiler/emitter.h"

namespace spinlab::language {

// How many words one declaration makes. In a lock's code, there is a copy for each lock of the array.
struct Shape {
  std::optional<int> copies;
  std::optional<int> elements;
};

// Where a shared variable's words lie: at address + copy * copy_stride + element * stride.
struct SharedWords {
  Shape shape;
  int address = 0;
  int copy_stride = 0;
  int stride = 0;
  int region = 0;  // the run of lines that it shares with its neighbours
};

// Gives shared variables their addresses, in the order of their declarations.
class AddressMap {
 public:
  explicit AddressMap(const Emitter& errors) : errors_(errors) {}

  // A line for each word.
  SharedWords add(Shape shape);
  // Element by element if the host is an array, and otherwise all in the host's line.
  SharedWords add_beside(Shape shape, const SharedWords& host);
  // Names the words, as owner[copy].name[element], and sets their first value.
  void fill(const SharedWords& words, const std::string& owner, const std::string& name, Word initial);

  void finish(Program& program);

 private:
  struct Region {
    int address = 0;
    int bytes_used = 0;  // of each line
  };

  const Emitter& errors_;
  std::vector<Region> regions_;
  std::vector<Word> memory_;
  std::vector<NamedWord> names_;
};

}  // namespace spinlab::language
