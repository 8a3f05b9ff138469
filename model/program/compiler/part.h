#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "program/compiler/syntax.h"

namespace spinlab::language {

struct ParamValue {
  const Param* param = nullptr;
  std::optional<Value> value;  // a word has none

  [[nodiscard]] bool is_word(std::string_view word) const;
};

// A lock or workload, parsed and checked, with its parameters read.
struct Part {
  Part(const PartSource& text, bool is_lock, const Target& target);
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;

  Source source;
  std::vector<Statement> declarations;
  std::map<std::string, ParamValue> params;
  std::optional<Instruction> pause;  // what pause() executes
};

}  // namespace spinlab::language
