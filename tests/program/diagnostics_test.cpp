// What a program says about itself, and the slips that the compiler finds.
#include <gtest/gtest.h>

#include "engine/time.h"
#include "program/compiler_support.h"
#include "support/refusal.h"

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

TEST(Units, APlainNumberBesideATimeIsRefused) {
  for (const std::string body :
       {"work(100ns + 500);", "int t = now(); while (now() - t < 500) pause();", "work(min(now(), 50));",
        "int t = 5ns; t += 20; work(t);", "int t = 5ns; if (random(2)) t = 70; work(t);",
        "work(random(2) ? 5ns : 7);", "work(now() % 1000);", "int late = 100 < now();", "work(now() + -500);",
        "int t = 0; t = now(); t += 20;", "int n = 0; n++; work(n + 5ns);",
        "switch (now()) { case 5: break; }", "work(either());",
        "uint64_t t = now(); while (now() < t + 500ULL) pause();"}) {
    expect_refusals({{"either() { if (random(2)) return 5ns; return 7; } loop() {" + body + "}",
                      "a plain number beside a time needs a unit"}});
  }
  expect_refusals({{"loop() { int t = 0; if (random(2)) t = 500; work(t); }", "needs a unit"},
                   {"private t; loop() { t += 10; work(t); }", "needs a unit"},
                   {"loop() { unsigned t = 40ns; }", "need 64 bits"},
                   {"shared uint32_t w; loop() { store(w, now()); }", "need 64 bits"}});
}

TEST(Units, ZeroAFactorOrAMarkNeedsNone) {
  const SoloRun run(compiled(print + R"(shared w = 9; private mixed[2]; loop() {
      int t = 4ns, deadline = -1, never = INT64_MAX;
      if (t > 0 && t / 1us < 500 && t != -1 && t > load(w)) deadline = t + 2 * 5ns;
      never = min(never, deadline);
      mixed[0] = t; mixed[1] = 3;
      if (threads + now() / 1ps < 0) print(0);
      print(-(t - never) / 2 / 1ps); print((t + 1) / 1ps); print(mixed[1] * mixed[0] / 1ns); })"));
  EXPECT_EQ(run.printed, (std::vector<Word>{5000, 4001, 12}));
}

TEST(Units, TheParameterThatLacksOneIsNamed) {
  const PartSource workload{.code = "late() { return now() > patience; } loop() { late(); }",
                            .params = {{"patience", "500", {"a.yaml", 2, 13}, "500"}}};
  EXPECT_EQ(refusal([&] { compile(workload, tas_source); }),
            "a.yaml:2:13: patience is '500', but a plain number beside a time at workload:1:23 needs a unit: "
            "ps, ns, us, ms, s or cycles");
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
