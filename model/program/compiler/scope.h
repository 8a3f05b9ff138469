#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "program/compiler/address_map.h"
#include "program/compiler/module.h"

namespace spinlab::language {

struct Scope;

// What a name stands for.
struct Symbol {
  enum class Kind {
    value,          // a constant or a variable: `value`
    private_words,  // registers reached by number, from `value` on, in the shape of `words`
    shared_words,   // `words`
    locks,          // `lock`
    // A function's arguments.
    address,   // `width` bytes at `value`
    one_lock,  // number `value` of `lock`
  };

  Kind kind = Kind::value;
  Value value;
  SharedWords words;
  int width = word_bytes;
  Scope* lock = nullptr;
  bool is_static = false;
};

// The names that the workload's code declares, or a lock's code for one `lock` declaration.
struct Scope {
  const Module* module = nullptr;
  std::map<std::string, Symbol> symbols;
  std::map<std::string, const Statement*> functions;
  std::set<const Statement*> called;

  std::string name;  // of the lock
  LockId first = 0;
  std::optional<int> count;               // for an array of locks
  std::optional<SharedWords> first_word;  // what goes beside the lock shares this word's line

  [[nodiscard]] const Statement* function(const std::string& wanted) const {
    const auto found = functions.find(wanted);
    return found == functions.end() ? nullptr : found->second;
  }
};

}  // namespace spinlab::language
