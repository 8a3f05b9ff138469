#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "program/compiler.h"

namespace spinlab::native {

std::string literal(Word value);

// The C++ for each instruction of a program. Registers become local variables, or literals if nothing
// writes them, and jumps become gotos to the labels at_N.
class Statements {
 public:
  Statements(const Program& program, const Target& target);

  [[nodiscard]] std::string declarations() const;
  // Empty for an instruction that has no native effect.
  [[nodiscard]] std::string at(int pc) const;
  [[nodiscard]] std::string value(Register which) const;

 private:
  [[nodiscard]] std::string place(const Instruction& i) const;
  [[nodiscard]] std::string failure(int pc, std::string_view status, const std::string& cause) const;
  // A test that the operand is at least `least`, unless that is known.
  [[nodiscard]] std::string at_least(int pc, Register operand, Word least, const std::string& cause) const;
  [[nodiscard]] std::string arithmetic(int pc) const;
  [[nodiscard]] std::string access(const Instruction& i) const;

  const Program& program_;
  Target target_;
  std::vector<bool> is_variable_;
};

}  // namespace spinlab::native
