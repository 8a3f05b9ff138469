#include "program/compiler_support.h"

#include <gtest/gtest.h>

#include "program/interpreter.h"
#include "program/shared_memory.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

struct Failure {};

struct SoloHost {
  SoloRun& run;
  SharedMemory memory;
  std::vector<Word> r;
  int passes_left = 10'000;

  template <Op op>
  Flow access(const Instruction& i, int /*pc*/) {
    const SharedMemory::Effect effect = memory.effect_of(op, i, r.data());
    memory.apply(r[i.b], effect);
    if (op != Op::store) r[i.a] = op == Op::store_exclusive ? 1 : effect.before;
    return Flow::go_on;
  }
  template <Op op>
  Flow bracket(const Instruction& i, int /*pc*/) {
    run.brackets.push_back({.op = op,
                            .b = static_cast<Register>(r[i.b]),
                            .c = op == Op::try_end && r[i.c] != 0,
                            .target = i.target});
    return Flow::go_on;
  }
  Flow other(const Instruction& i, int pc) {
    if (i.op == Op::try_begin) return bracket<Op::try_begin>(i, pc);
    if (i.op == Op::try_end) return bracket<Op::try_end>(i, pc);
    if (i.op == Op::syscall || i.op == Op::count) run.printed.push_back(r[i.b]);
    if (i.op == Op::panic) throw Failure();
    return Flow::go_on;
  }
  static Flow delay(const Instruction& /*i*/, int /*pc*/) { return Flow::go_on; }
  static Flow work(const Instruction& /*i*/, int /*pc*/) { return Flow::go_on; }
  bool repeat(const Instruction& /*i*/, int /*pc*/) { return --passes_left > 0; }
  static bool finish_operation(int /*pc*/) { return false; }
  [[noreturn]] static void fail(int /*pc*/) { throw Failure(); }
};

std::string flaw_in_jump(const Program& program, int pc) {
  const Instruction& jump = program.code[pc];
  const auto size = static_cast<int>(program.code.size());
  if (jump.op == Op::loop || jump.op == Op::next_operation)
    return jump.target >= 0 && jump.target <= pc ? "" : "a loop goes forward";
  if (jump.target <= pc || jump.target >= size) return "a jump goes backward, or past the end";
  for (int end = jump.target; end < size; ++end) {
    const Instruction& loop = program.code[end];
    if (loop.op == Op::loop && pc < loop.target && loop.target < jump.target) return "a jump enters a loop";
  }
  return "";
}

}  // namespace

SoloRun::SoloRun(const Program& program, int thread) {
  SoloHost host{*this, SharedMemory(program.memory), program.registers};
  host.r[Program::thread_id_register] = thread;
  try {
    interpret(program.code.data(), 0, host.r.data(), host);
  } catch (const Failure&) {
    failed = true;
  }
  for (std::size_t i = 0; i < program.memory.size(); ++i) {
    memory.push_back(host.memory.read(static_cast<Word>(i) * word_bytes, word_bytes));
  }
}

void expect_refusals(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& test : cases) {
    const std::string message = refusal([&] { compiled(test.first); });
    EXPECT_NE(message.find(test.second), std::string::npos) << test.first.substr(0, 200) << "\n" << message;
  }
}

std::string flaw_in(const Program& program) {
  if (program.code.back().op != Op::next_operation) return "the end is missing";
  if (program.origin.size() != program.code.size()) return "origins are missing";
  for (int pc = 0; pc < program.code.size(); ++pc) {
    const Instruction& i = program.code[pc];
    const SourceLine origin = program.origin[pc];
    if (std::max({i.a, i.b, i.c, i.d}) >= program.registers.size()) return "no such register";
    if (origin.line >= program.sources.at(origin.source).lines.size()) return "no such source line";
    if (!has_code_target(i.op)) continue;
    if (std::string flaw = flaw_in_jump(program, pc); !flaw.empty()) return flaw;
  }
  return "";
}

}  // namespace spinlab
