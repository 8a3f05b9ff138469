#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "program/compiler/parser.h"

namespace spinlab::language {

struct ParamValue {
  const Param* param = nullptr;
  std::optional<Value> value;       // a word has none
  bool is_ignored_default = false;  // a word, left at a default that the code never compares it with

  [[nodiscard]] bool is_word(std::string_view word) const;
};

// A lock or workload with the files that it includes, parsed and checked, and with its parameters read.
class Module {
 public:
  Module(const PartSource& text, bool is_lock, const Target& target, const LockResolver& resolve);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  Source source;
  std::vector<Statement> declarations;
  std::map<std::string, ParamValue> params;
  std::optional<Instruction> pause;  // what pause() executes

 private:
  void add_code(const Source& code, const Target& target, const LockResolver& resolve);

  OwnNames own_names_;
  std::deque<Source> included_;
  std::vector<Param> given_;  // the part's own, then those that only an included file has
};

}  // namespace spinlab::language
