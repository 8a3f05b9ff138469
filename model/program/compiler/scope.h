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
    private_words,  // registers reached by number, from `first_register` on, in the shape of `words`
    shared_words,   // `words`
    locks,          // `lock`, in the shape of `words`
    // A function's arguments.
    address,   // a `stored_type` at `value`
    one_lock,  // number `value` of `lock`
  };

  Kind kind = Kind::value;
  Value value;  // for private words, what is known of each
  Value first_register;
  std::optional<Type> declared;  // of a variable
  bool awaits_unit = false;      // a variable that has held only 0 or another mark
  SharedWords words;
  Type stored_type = word_type;  // of shared words
  Scope* lock = nullptr;
  bool is_static = false;
};

// The names that the workload's code declares, or a lock's code for one `lock` declaration.
struct Scope {
  const Module* module = nullptr;
  std::map<std::string, Symbol> symbols;
  std::map<std::string, const Statement*> functions;
  std::set<const Statement*> called;

  std::string name;                       // of the lock
  const Scope* outer = nullptr;           // the lock whose code declares this one
  LockId first = 0;                       // of the outermost
  std::optional<int> count;               // for an array of locks, or a lock inside each of an array
  std::optional<SharedWords> first_word;  // what goes beside the lock shares this word's line

  // The locks' first words, as the code that declares them in this shape sees them.
  [[nodiscard]] SharedWords first_words(const Shape& shape) const {
    const int stride = first_word->copy_stride;
    return {shape, first_word->address, stride * shape.elements.value_or(1), stride, first_word->region};
  }

  [[nodiscard]] const Statement* function(const std::string& wanted) const {
    const auto found = functions.find(wanted);
    return found == functions.end() ? nullptr : found->second;
  }
};

}  // namespace spinlab::language
