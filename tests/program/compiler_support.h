#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "program/compiler.h"

namespace spinlab {

inline const PartSource tas_source{.name = "tas", .code = R"(
  shared word;
  acquire() { while (swap(word, 1) != 0) pause(); }
  release() { store(word, 0); }
)"};

inline const std::string print = "print(x) { syscall(x * 1ps); }\n";
// It takes no time, but it does take a negative constant.
inline const std::string print_any = "print(x) { count(\"printed\", x); }\n";

inline Program compiled(const std::string& workload, const Target& target = {.threads = 4}) {
  return compile({.code = workload}, tas_source, target);
}

inline std::vector<Op> ops_of(const Program& program) {
  std::vector<Op> ops(program.code.size());
  std::transform(program.code.begin(), program.code.end(), ops.begin(),
                 [](const Instruction& i) { return i.op; });
  return ops;
}

// Runs one thread alone through one operation. It prints the operands of syscall() and count().
struct SoloRun {
  explicit SoloRun(const Program& program, int thread = 0);

  std::vector<Word> printed;
  std::vector<Word> memory;
  std::vector<Instruction> brackets;  // with the lock's number in `b`, and a try's success in `c`
  bool failed = false;
};

// Each workload must be refused, with a message that holds the text beside it.
void expect_refusals(const std::vector<std::pair<std::string, std::string>>& cases);

// What is wrong with the program by the rules in bytecode.h, or nothing.
std::string flaw_in(const Program& program);

}  // namespace spinlab
