#pragma once

#include <string>

#include "program/compiler.h"

namespace spinlab::native {

// A program as C++ that uses the headers in runtime/.
struct Translation {
  std::string body;  // of a `template <bool checking> void (Thread& self)`
  std::string data;  // the members of its Code after the two functions
  bool may_use_lse = false;
  // An expression for why the host cannot run it, which is null if it can.
  std::string refusal;

  [[nodiscard]] bool can_run() const { return !body.empty(); }
};

// `target` is what the program was compiled for.
Translation translate(const Program& program, const Target& target);

// Stands for a program that no host can run, for this reason.
Translation refused(const std::string& reason);

}  // namespace spinlab::native
