// Each case is as GCC 12 and Clang 19 compile it at -O2 for x86-64.
#include <gtest/gtest.h>

#include "program/compiler_support.h"

namespace spinlab {
namespace {

constexpr Target x86{.threads = 4, .arm = false, .spells_out_loops = true};

bool loops(const std::string& body, const Target& target = x86) {
  const Program program =
      compiled("shared w, out; shared int32_t signed_word; loop() { int n = load(out);" + body + "}", target);
  EXPECT_EQ(flaw_in(program), "");
  return std::ranges::count(ops_of(program), Op::cas) > 0;
}

TEST(X86Atomics, OneInstructionDoesForNoResultOneBitOrTheFlags) {
  for (const char* body :
       {"fetch_or(w, 6);", "int unused = fetch_xor(w, n);", "fetch_or(signed_word, 6);",
        "if (fetch_or(w, 4) & 4) fence();", "store(out, 4 & fetch_xor(w, 4));",
        "int old = fetch_and(w, ~4); pause(); if (old & 4) fence();",
        "uint32_t old = fetch_and(u32(w, 0), ~4u); if (old & 4) fence();",
        "if (fetch_or(signed_word, 4) & 4) fence();", "if (fetch_or(w, 1 << n) & 1 << n) fence();",
        "const bit = 1ULL << thread_id(); if (fetch_and(w, ~bit) & bit) fence();",
        "if ((fetch_and(w, ~6) & ~6) == 0) fence();", "if (fetch_xor(w, n) ^ n) fence();",
        "store(out, fetch_add(w, 3));"})
    EXPECT_FALSE(loops(body)) << body;
}

TEST(X86Atomics, AnyOtherUseNeedsALoop) {
  for (const char* body :
       {"store(out, fetch_or(w, 4));", "if (fetch_or(w, 6) & 6) fence();", "if (fetch_or(w, 4) & 2) fence();",
        "if (fetch_or(w, n) & n) fence();", "if (fetch_or(u8(w, 0), 4) & 4) fence();",
        "if (fetch_or(w, 4) >> 2 & 1) fence();", "if (fetch_and(w, 6) & 4) fence();",
        "int old = fetch_or(w, 4); if (old & 4) store(out, old);", "if (fetch_or(w, 1) == 0) fence();",
        "if (fetch_or(w, 1 << n) & 1 << n + 1) fence();", "store(out, fetch_xor(w, n) ^ n);"}) {
    EXPECT_TRUE(loops(body)) << body;
    EXPECT_FALSE(loops(body, {.threads = 4, .spells_out_loops = true})) << body;
  }
}

TEST(X86Atomics, TheLoopComputesTheSame) {
  const std::string code = print + R"(shared w = 0x1234; private own[2] = 3; loop() {
      int x = 0xf0f;
      for (int i = 0; i < 9; i++) { x = fetch_xor(w, x) + own[i & 1]++; print(fetch_and(u8(w, 1), x)); }
      print(fetch_or(w, 1)); })";
  const SoloRun looped(compiled(code, x86));
  const SoloRun whole(compiled(code));
  EXPECT_EQ(looped.printed, whole.printed);
  EXPECT_EQ(looped.memory, whole.memory);
}

}  // namespace
}  // namespace spinlab
