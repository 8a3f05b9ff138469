// C's integer types, and the built-ins that ported locks need. tests/native compares many more with g++.
#include <gtest/gtest.h>

#include "program/compiler_support.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using Words = std::vector<Word>;

Words printed_by(const std::string& code, const Target& target = {}) {
  const Program program = compiled(print_any + code, target);
  EXPECT_EQ(flaw_in(program), "");
  return SoloRun(program).printed;
}

TEST(Types, WrapPromoteAndCompareAsInC) {
  EXPECT_EQ(printed_by(R"(loop() {
      uint8_t byte = 255; unsigned u = 0; size_t n = 0; bool on = 256; auto same = byte;
      print(byte + 1); print(++byte); print(u - 1); print(-1 < u); print(--n > 5); print(n >> 63);
      print(on); print(++same); print((int)(u - 1)); print(uint16_t(-1)); print(static_cast<int8_t>(200)); })"),
            (Words{256, 0, 4294967295, 0, 1, 1, 1, 0, -1, 65535, -56}));
}

TEST(Types, SuffixesGiveALiteralItsType) {
  EXPECT_EQ(printed_by(R"(loop() { print(0u - 1); print(1ULL << 63 > 0); print(1L << 63 > 0); print(0b101U);
      print(18446744073709551615ull / 10); print(UINT32_MAX + 1); print(true ? -1 : 1u); })"),
            (Words{4294967295, 1, 0, 5, 1844674407370955161, 0, 4294967295}));
}

TEST(Types, AnIntKeepsItsSixtyFourBits) {
  EXPECT_EQ(printed_by(R"(shared w = 1 << 40; private total; loop() {
      int n = 1, seen = load(w); unsigned one = 1; uint8_t byte = 1;
      n <<= 40; total += UINT32_MAX; total += one;
      print(n + byte >> 40); print((seen | one) >> 40); print(0xffffffff + 1 >> 32); print(total >> 32);
      print(load(u32(w, 0)) - 1); })"),
            (Words{1, 1, 1, 1, -1}));
}

TEST(Types, AnIntMeetsAnUnsignedAsInC) {
  EXPECT_EQ(
      printed_by(R"(loop() { unsigned mine = 1, served = UINT_MAX; int behind = served - mine, minus = -1;
      print(behind); print(minus < mine); })"),
      (Words{-2, 0}));
}

TEST(Types, ASharedWordHasTheWidthAndSignOfItsType) {
  const std::string code =
      R"(shared uint16_t next = 0xffff; shared int8_t level = -1 beside next; shared bool flag;
      int peek(shared place) { return load(place); }
      loop() { fetch_add(next, 1); print(load(next)); print(fetch_sub(level, 2)); print(peek(level));
               store(flag, 256); print(load(flag)); })";
  EXPECT_EQ(printed_by(code), (Words{0, -1, -3, 1}));
  EXPECT_EQ(printed_by(code, {.llsc = true}), (Words{0, -1, -3, 1}));
}

TEST(Types, TheirNamesAreNotReserved) {
  EXPECT_EQ(printed_by(
                R"(const size_t = 7; private unsigned = 2, auto; shared bool beside_me, long beside beside_me;
      shared short beside beside_me;
      uint8_t(int x) { return x + 1; }
      fetch_sub(uint32_t) { return (uint32_t) - 1; }
      loop() {
        int uint64_t = 3, INT_MAX = 4, enum = 0, inline = 0, struct = 0, goto = 0, static_cast = 0;
        enum = inline++; struct = goto; goto++; inline = static_cast < 1;
        auto = 5; (auto)++; store(short, 8);
        print((size_t) - 1 * 2); print(unsigned * auto); print(uint8_t(255)); print(fetch_sub(uint64_t));
        print(INT_MAX + load(short)); print((uint16_t)-1);
      })"),
            (Words{5, 12, 256, 2, 12, 65535}));
}

TEST(Types, CsOwnSpellingsAreRead) {
  EXPECT_EQ(printed_by(R"(enum state { FREE, HELD = 4, WAITING, };
      static const unsigned long long TOP = 1ULL << 63;
      static inline unsigned char low(const unsigned int x) { return x; }
      loop() { (void)low(1); print(FREE); print(WAITING); print(TOP / 2 >> 62); if (!low(256)) print(9); })"),
            (Words{0, 5, 1, 9}));
}

TEST(Types, WhatTheLanguageLacksIsNamed) {
  expect_refusals({{"loop() { char c; }", "write int8_t or uint8_t"},
                   {"loop() { short long x; }", "'short long' is not a type"},
                   {"loop() { auto x; }", "expected '='"},
                   {"loop() { int x = 1uu; }", "'1uu'"},
                   {"loop() { goto out; }", "there is no 'goto'"},
                   {"#define N 4\nloop() {}", "no preprocessor"},
                   {"struct node { int next; }; loop() {}", "there is no 'struct'"},
                   {"f(uint32_t *p) {} loop() {}", "marked 'shared'"},
                   {"shared w; loop() { load(&w); }", "no pointers"},
                   {"loop() { int n; n->next = 0; }", "next[node]"},
                   {"shared bool b; loop() { fetch_add(b, 1); }", "cannot work on a bool"},
                   {"shared w; f(shared uint8_t p) {} loop() { f(w); }", "the parameter has 8"},
                   {"shared uint16_t w; loop() { load(u32(w, 0)); }", "outside the 2 bytes"}});
}

TEST(CompareExchange, SaysWhetherItStoredAndWritesBackWhatItFound) {
  const std::string code = R"(shared w = 5, half = 0xffffffff; private seen[2]; loop() {
      int expected = 0, i = 0, minus = -1;
      print(compare_exchange(w, expected, 7)); print(expected); print(load(w));
      print(compare_exchange(w, expected, expected + 2, "acquire", "relaxed")); print(expected); print(load(w));
      compare_exchange(w, seen[++i], 1); print(seen[1]); print(i);
      print(compare_exchange(u32(half, 0), minus, 0)); print(minus); })";
  const Words wanted{0, 5, 5, 1, 5, 7, 7, 1, 1, -1};
  EXPECT_EQ(printed_by(code), wanted);
  EXPECT_EQ(printed_by(code, {.llsc = true}), wanted);
  expect_refusals({{"shared w; loop() { compare_exchange(w, 0, 1); }", "cas() takes a value"},
                   {"shared w; loop() { const e = 0; compare_exchange(w, e, 1); }", "'e' is a constant"}});
}

TEST(Plain, IsForLoadsAndStoresOnly) {
  const Program program = compiled(R"(shared w; loop() { store(w, load(w, "plain"), "plain"); })");
  EXPECT_EQ(program.code[0].order, Order::plain);
  EXPECT_EQ(program.code[1].order, Order::plain);
  expect_refusals({{R"(shared w; loop() { swap(w, 1, "plain"); })", "not 'plain'"},
                   {R"(shared w; loop() { cas(w, 0, 1, "acquire", "plain"); })", "a CAS that fails"},
                   {R"(loop() { fence("plain"); })", "not 'plain'"}});
}

}  // namespace
}  // namespace spinlab
