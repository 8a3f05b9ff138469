// What a program says about itself, and what the compiler warns of.
#include <gtest/gtest.h>

#include "engine/time.h"
#include "program/compiler_support.h"

namespace spinlab {
namespace {

using Names = std::vector<std::string>;

TEST(Assert, CostsNothingWhenItIsKnownToHold) {
  const Program program =
      compiled(R"(shared w; loop() { assert(threads == 4); assert(load(w), "w is clear"); assert(false); })");
  ASSERT_EQ(ops_of(program), (std::vector{Op::load, Op::assertion, Op::assertion, Op::next_operation}));
  EXPECT_EQ(program.code[1].b, program.code[0].a);
  EXPECT_EQ(program.texts[program.code[1].target], "w is clear");
  EXPECT_EQ(program.registers[program.code[2].b], 0);
}

TEST(Builtins, PrefetchesAndTimeoutsAreMarked) {
  const Program program = compiled(
      "shared w; loop() { prefetch(w); prefetch_for_write(w); futex_wait(w, 0); futex_wait(w, 0, 2ms); }");
  for (int pc = 0; pc < 4; ++pc) EXPECT_EQ(program.code[pc].target, pc % 2);
  EXPECT_EQ(program.registers[program.code[3].d], 2 * millisecond);
  expect_refusals({{"shared w; loop() { futex_wait(w, 0, 100); }", "needs a unit"}});
}

TEST(Tallies, AreNumberedByName) {
  const Program program = compiled(R"(loop() {
      take_role("reader"); count("tries"); count("bytes", 64); count("tries"); record_time("wait", 5ns); })");
  EXPECT_EQ(program.roles, Names{"reader"});
  EXPECT_EQ(program.counters, (Names{"tries", "bytes"}));
  EXPECT_EQ(program.timers, Names{"wait"});
  EXPECT_EQ(program.registers[program.code[2].b], 64);
  EXPECT_EQ(program.code[2].target, 1);
  EXPECT_EQ(program.registers[program.code[3].b], 1);
  EXPECT_EQ(program.code[3].target, 0);
  expect_refusals({{R"(loop() { count("a,b"); })", "letters, digits and underscores"},
                   {"loop() { take_role(1); }", "a name in double quotes"},
                   {R"(loop() { record_time("t", 5); })", "needs a unit"}});
}

TEST(Warnings, APlainNumberBesideATime) {
  for (const std::string body :
       {"work(100ns + 500);", "int t = now(); while (now() - t < 500) pause();", "work(min(now(), 50));",
        "int t = 5ns; t += 20; work(t);", "int t = 5ns; if (random(2)) t = 70; work(t);",
        "work(random(2) ? 5ns : 7);", "work(now() % 1000);", "int late = 100 < now();"}) {
    const Names warnings = compiled("loop() {" + body + "}").warnings;
    ASSERT_EQ(warnings.size(), 1) << body;
    EXPECT_NE(warnings[0].find("counts as picoseconds"), std::string::npos);
  }
}

TEST(Warnings, NoneForZeroAFactorOrAMark) {
  EXPECT_EQ(compiled(R"(shared w; loop() {
      int t = now(), deadline = -1;
      if (t > 0 && t / 1us < 500 && t != -1 && t < load(w)) deadline = t + 2 * 5ns;
      work(-(t - deadline) / 2 + random(t + 1)); })")
                .warnings,
            Names{});
}

TEST(Warnings, NameTheParameterOnceHoweverOftenItIsInlined) {
  const Program program = compile({.code = "late() { return now() > patience; } loop() { late(); late(); }",
                                   .params = {{"patience", "500", {"a.yaml", 2, 13}, "500"}}},
                                  tas_source);
  EXPECT_EQ(
      program.warnings,
      Names{"a.yaml:2:13: patience is '500', but a plain number beside a time at workload:1:23 counts as "
            "picoseconds; give it a unit: ps, ns, us, ms, s or cycles"});
}

TEST(Warnings, ADefaultWordThatIsNeverCompared) {
  const auto warnings_for = [](const std::string& word) {
    return compile({.code = R"(loop() { if (mode == "fast") fence(); if (mode == "slow") pause(); })",
                    .params = {{"mode", word, {"a.yaml", 2, 9}, word}}},
                   tas_source)
        .warnings;
  };
  EXPECT_EQ(warnings_for("Fast"), Names{});
  EXPECT_EQ(warnings_for("fsat"),
            Names{"a.yaml:2:9: mode is 'fsat', but the code never compares it with that "
                  "word; is one of them misspelt?"});
}

}  // namespace
}  // namespace spinlab
