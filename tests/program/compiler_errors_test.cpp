// What the compiler refuses, and that no text can upset it.
#include <gtest/gtest.h>

#include <array>

#include "engine/random.h"
#include "program/compiler_support.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

std::string refusal_of(const Param& param, const std::string& code) {
  Param placed = param;
  placed.place = {"a.yaml", 2, 9};
  return refusal([&] { compile({.code = code, .params = {placed}}, tas_source); });
}

std::string repeated(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

// f0 has `body`, and each later function calls the one before it `calls` times.
std::string call_chain(int length, int calls, const std::string& body) {
  std::string code = "f0() {" + body + "}";
  for (int i = 1; i <= length; ++i) {
    code += "f" + std::to_string(i) + "() {" + repeated("f" + std::to_string(i - 1) + "();", calls) + "}";
  }
  return code + "loop() { f" + std::to_string(length) + "(); }";
}

TEST(CompilerErrors, GiveThePlaceInTheFileAndASuggestion) {
  const PartSource workload{.code = "shared word;\nloop() { load(wrod); }", .place = {"a.yaml", 10, 5}};
  EXPECT_EQ(refusal([&] { compile(workload, tas_source); }),
            "a.yaml:11:19: unknown name 'wrod'; did you mean 'word'?");
}

TEST(CompilerErrors, AreFoundInDeadCodeToo) {
  expect_refusals({{"unused() { puase(); } loop() {}", "did you mean 'pause'?"},
                   {"loop() { if (false) work(thraeds); }", "did you mean 'threads'?"},
                   {"loop() { if (false) pause(1); }", "'pause' takes 0 arguments, not 1"},
                   {"a() { b(); } b() { a(); } loop() {}", "is recursive"}});
}

TEST(CompilerErrors, NameSlipsOfSyntax) {
  expect_refusals({{"loop() {\n  fence()\n  fence();\n}", ":2:10: expected ';'"},
                   {"loop() {", "never closed"},
                   {"loop() { /* }", "no closing '*/'"},
                   {"loop() { panic(\"x); }", "no closing quote"},
                   {"loop() { # why\n}", "comments in code start with //"},
                   {"loop() { whlie (1) {} }", "did you mean 'while'?"},
                   {"loop() { work(5xs); }", "'5xs'"},
                   {"loop() { float x; }", "one of C's integer types"},
                   {"int x; loop() {}", "'shared', or 'private'"},
                   {"shraed x; loop() {}", "did you mean 'shared'?"},
                   {"loop() { break; }", "outside any loop"},
                   {"lopo() {}", "needs a function loop(); did you mean 'loop'?"}});
}

TEST(CompilerErrors, NameMisusedVariables) {
  expect_refusals({{"shared w; loop() { if (w) fence(); }", "read it with load()"},
                   {"shared w; loop() { w = 1; }", "write it with store()"},
                   {"private p; loop() { load(p); }", "'p' is not a shared word"},
                   {"shared w; loop() { acquire(w); }", "'w' is not a lock"},
                   {"shared a[2]; loop() { load(a); }", "needs an index"},
                   {"shared w; loop() { load(u32(w, 2)); }", "outside the 8 bytes"},
                   {"loop() { threads = 2; }", "is a constant"},
                   {"loop() { int x; int x; }", "already declared"},
                   {"loop() { int x = fence(); }", "gives no value"},
                   {"f() { if (random(2)) return 1; } loop() { int x = f(); }", "without returning a value"},
                   {"if (x86) shared w; loop() { load(w); }", "not declared with these parameters"},
                   {"shared a[thread_id()]; loop() {}", "must be a constant"},
                   {"shared a, b[8] beside a; loop() {}", "a cache line holds 8 words"},
                   {"shared a[2], b beside a; loop() {}", "an array of the same size"}});
}

TEST(CompilerErrors, ATimeNeedsAUnit) {
  expect_refusals({{"loop() { work(100); }", "needs a unit"},
                   {"loop() { int t = 5; sleep(random(2 * t)); }", "needs a unit"},
                   {"private t = 100; loop() { work(t); }", "needs a unit"},
                   {"loop() { work(thread_id() ? 100 : 0); }", "needs a unit"},
                   {"loop() { int half = 0.5; work(half * 2ns); }", "a whole number"},
                   {"loop() { work(-1ns); }", "negative"}});
}

TEST(CompilerErrors, ALockNeedsBothHalvesOfEachMode) {
  const PartSource lock{.name = "half", .code = "acquire() {} release() {} acquire_shared() {}"};
  EXPECT_EQ(refusal([&] { compile({.code = "lock l; loop() {}"}, lock); }),
            "lock half:1:1: the lock half needs a function release_shared()");
}

TEST(CompilerErrors, ABadParameterIsBlamedWhereItWasSet) {
  EXPECT_EQ(refusal_of({"atomic", "sawp"}, R"(loop() { if (atomic == "swap" || atomic == "cas") fence(); })"),
            "a.yaml:2:9: atomic: 'sawp' is not one of cas, swap; did you mean 'swap'?");
  EXPECT_EQ(
      refusal_of({"hold", "100"}, "loop() { work(hold); }"),
      "a.yaml:2:9: hold is '100', but work() takes a time, which needs a unit: ns, us, ms, s or cycles");
  EXPECT_EQ(
      refusal_of({.name = "on", .text = "ture", .default_text = "false"}, "loop() { if (on) fence(); }"),
      "a.yaml:2:9: on: 'ture' is not true or false; did you mean 'true'?");
  EXPECT_EQ(refusal_of({"n", "2.5"}, "shared a[n]; loop() {}"),
            "a.yaml:2:9: n is '2.5', but a whole number is needed here");
  EXPECT_EQ(refusal_of({"n", "0"}, R"(require(n > 0, "it must be positive"); loop() {})"),
            "a.yaml:2:9: n is '0', but it must be positive");
  EXPECT_NE(refusal_of({"spin_hint", "ibs"}, "loop() {}").find("did you mean 'isb'?"), std::string::npos);
}

TEST(CompilerLimits, RefuseWhatWouldExhaustTheHost) {
  expect_refusals({{"loop() { " + repeated("(", 5000), "nests more than"},
                   {"loop() " + repeated("{", 5000), "nests more than"},
                   {"loop() { " + repeated("!", 5000), "nests more than"},
                   {"loop() { 1" + repeated("+1", 5000) + "; }", "chains more than"},
                   {repeated(" ", 300'000), "longer than"},
                   {call_chain(40, 2, ""), "statements and operators"},
                   {call_chain(10, 2, repeated("fence();", 100)), "instructions"},
                   {call_chain(400, 1, ""), "nests more than"},
                   {"shared a[200000], b[200000]; loop() {}", "shared cache lines"},
                   {"shared a[1 << 40]; loop() {}", "must be a number from 0 to"},
                   {"private a[100000]; loop() {}", "each thread needs more than"}});
}

template <std::size_t size>
std::string pick(Random& random, const std::array<const char*, size>& choices) {
  return choices[random.below(size)];
}

std::string random_expression(Random& random, int depth) {
  static constexpr std::array leaves{"a", "b", "c", "t", "0", "1", "3", "64", "-1", "0x8000000000000000"};
  static constexpr std::array operators{"+",  "-", "*",  "/", "%",  "&",  "|",  "^",  "<<",
                                        ">>", "<", "<=", ">", ">=", "==", "!=", "&&", "||"};
  if (depth == 0) return pick(random, leaves);
  const std::string left = random_expression(random, depth - 1);
  const std::string right = random_expression(random, static_cast<int>(random.below(depth)));
  switch (random.below(8)) {
    case 0: return "(!" + left + " ? " + right + " : b)";
    case 1: return "max(" + left + ", " + right + ")";
    case 2: return "smaller(" + left + ", " + right + ")";
    default: return "(" + left + " " + pick(random, operators) + " " + right + ")";
  }
}

TEST(CompilerProperties, FoldingNeverChangesAResult) {
  Random random(1);
  for (int i = 0; i < 500; ++i) {
    const std::string code =
        "smaller(x, y) { if (x < y) return x; return y; } shared out; loop() { store(out, " +
        random_expression(random, 4) + "); }";
    const SoloRun folded(compiled("const a = 5, b = -7, c = 0, t = thread_id();" + code), 2);
    const SoloRun computed(compiled("private a = 5, b = -7, c = 0, t = 2;" + code), 2);
    ASSERT_EQ(folded.failed, computed.failed) << code;
    ASSERT_EQ(folded.memory, computed.memory) << code;
  }
}

TEST(CompilerProperties, MangledCodeIsRefusedOrCompiledSoundly) {
  static constexpr std::array pieces{"if (p) ",
                                     "while (load(w)) ",
                                     "do ",
                                     "else ",
                                     "break;",
                                     "continue;",
                                     "return;",
                                     "{",
                                     "}",
                                     "(",
                                     ")",
                                     ";",
                                     "p",
                                     "w",
                                     "0.5",
                                     "f(p)",
                                     "[",
                                     "-",
                                     "panic(\"x\");",
                                     "\"",
                                     "\xff"};
  const std::string original = R"(lock l[2]; shared w, a[threads]; private p, q[2];
    f(x) { while (x-- > 0) { if (cas(w, x, 1) || q[x & 1]++) return x; } return 0; }
    loop() { for (int i = 0; i < 3; i++) { acquire(l[i & 1]); do { p += f(i) ? 1 : 2; } while (p < 5); store(a[i], p); release(l[i & 1]); } })";
  Random random(2);
  int accepted = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string code = original;
    const std::size_t at = code.find(' ', random.below(code.size() - 2));
    const std::size_t cut = random.below(2) * random.below(8);
    code.replace(at, cut, " " + pick(random, pieces));
    refusal([&] {
      const Program program = compiled(code, {.threads = 4, .llsc = i % 2 == 0});
      EXPECT_EQ(flaw_in(program), "") << code;
      const SoloRun run(program);
      ++accepted;
    });
  }
  EXPECT_GT(accepted, 50);
}

}  // namespace
}  // namespace spinlab
