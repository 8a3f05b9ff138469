// What compiled programs do, and what code they become.
#include <gtest/gtest.h>

#include "engine/time.h"
#include "program/compiler_support.h"

namespace spinlab {
namespace {

using Words = std::vector<Word>;
using Ops = std::vector<Op>;

Words output_of(const std::string& code, int thread = 0, bool llsc = false) {
  const Program program = compiled(print + code, {.threads = 4, .llsc = llsc});
  EXPECT_EQ(flaw_in(program), "");
  const SoloRun run(program, thread);
  EXPECT_FALSE(run.failed);
  return run.printed;
}

Words output_with(const std::vector<Param>& params, const std::string& body) {
  return SoloRun(compile({.code = print + "loop() {" + body + "}", .params = params}, tas_source,
                         {.gigahertz = 2}))
      .printed;
}

int address_of(const Program& program, const std::string& name) {
  for (const NamedWord& word : program.words) {
    if (word.name == name) return word.address;
  }
  return none;
}

TEST(Language, OperatorsHaveThePrecedenceOfC) {
  EXPECT_EQ(output_of(R"(private a = 7, b = 2;
    loop() {
      print(a + b * 3); print(a - b - 1); print(-a / b); print(-a % b); print(1 << b + 1);
      print(a & 3 == 3); print(a | 8 ^ b); print(a > b == b < a); print(!a + ~b); print(a < b ? 1 : b >= 2 ? 5 : 6);
    })"),
            (Words{13, 4, -3, -1, 8, 1, 15, 1, -3, 5}));
}

TEST(Language, LogicalOperatorsStopEarly) {
  EXPECT_EQ(output_of(R"(private yes = 1, no;
    say(x) { print(x); return x; }
    loop() { print(say(no) && say(5)); print(say(yes) || say(6)); if (!(say(no) || !say(7))) print(8); })"),
            (Words{0, 0, 1, 1, 0, 7, 8}));
}

TEST(Language, OperandsAreEvaluatedFromLeftToRight) {
  EXPECT_EQ(output_of(R"(private p = 1;
    bump() { return ++p; }
    old(x) { p = 50; return x; }
    loop() { int i = 1; print(i++ + i); print(i + (i = 10)); print(p + bump()); print(old(p)); })"),
            (Words{3, 12, 3, 2}));
}

TEST(Language, AnAddressIsTakenBeforeTheValueIs) {
  EXPECT_EQ(output_of("shared w; loop() { int i = 0; store(u8(w, i), ++i); print(load(w)); }"), (Words{1}));
}

TEST(Language, AChoiceCanCallFunctionsThatReturnNothing) {
  EXPECT_EQ(output_of(R"(const int TIMES = 2;
    one() { print(1); }
    two() { print(2); }
    loop() { for (int i = 0; i < TIMES; i++) i ? one() : two(); })"),
            (Words{2, 1}));
}

TEST(Language, LoopsBreakAndContinue) {
  EXPECT_EQ(output_of(R"(loop() {
      for (int i = 0, j = 9; i < j; i++, j--) { if (i == 1) continue; if (i == 3) break; print(j); }
      int n = 0;
      do { if (++n == 2) continue; print(n); } while (n < 3);
      while (n > 1) print(n--);
    })"),
            (Words{9, 7, 1, 3, 3, 2}));
}

TEST(Language, AnUnrolledLoopStillBreaksAndContinues) {
  EXPECT_EQ(output_of(R"(private stop = 3;
    loop() { for (int i = 0; i < 6; i++) { if (i == 1) continue; if (i == stop) break; syscall(i * 1ps); } })"),
            (Words{0, 2}));
}

TEST(Language, SwitchFallsThroughUntilABreak) {
  EXPECT_EQ(output_of(R"(loop() {
      for (int i = 0; i < 4; i++) {
        switch (i) { case 0: print(10); case 1: print(11); break; default: print(12); break; case 3: continue; }
        print(i);
      }
    })"),
            (Words{10, 11, 0, 11, 1, 12, 2}));
}

TEST(Language, ArgumentsArePassedByValue) {
  EXPECT_EQ(
      output_of(
          "int twice(int x) { x *= 2; return x; } loop() { int a = 3; a++; print(twice(a)); print(a); }"),
      (Words{8, 4}));
}

TEST(Language, FunctionsTakeSharedWordsAndLocks) {
  EXPECT_EQ(output_of(R"(lock guards[2]; shared a[2];
    bump(lock guard, shared count) { acquire(guard); fetch_add(count, 5); release(guard); }
    loop() { bump(guards[1], a[1]); print(load(a[0])); print(load(a[1])); })"),
            (Words{0, 5}));
}

TEST(Language, InnerNamesHideOuterOnesAndBuiltIns) {
  EXPECT_EQ(output_of("const nodes = 7; min(a) { return a + 1; } loop() { int x = 1; { int x = 2; print(x); "
                      "} print(min(x) + nodes); }"),
            (Words{2, 9}));
}

TEST(Language, PrivateStateStartsFromTheThreadsNumberAndSetup) {
  EXPECT_EQ(output_of(R"(private mine = thread_id() * 10, table[3] = thread_id(), late;
    setup() { late = 4; table[1] += 5; }
    loop() { print(mine + late); print(table[0]); print(table[1]++); print(table[late - 3]); })",
                      2),
            (Words{24, 2, 7, 8}));
}

TEST(Language, AtomicsGiveTheOldValueWithAndWithoutExclusives) {
  for (const bool llsc : {false, true}) {
    EXPECT_EQ(output_of(R"(shared w = 6;
      loop() {
        int x = 12; x = swap(w, x); print(x);
        print(cas(w, 1, 2)); print(cas(w, 12, 3)); print(fetch_add(w, 4));
        print(fetch_and(w, 5)); print(fetch_or(w, 2)); print(fetch_xor(w, 1)); print(load(w));
      })",
                        0, llsc),
              (Words{6, 12, 12, 3, 7, 5, 7, 6}));
  }
}

TEST(Language, PartsOfAWordAreLittleEndian) {
  EXPECT_EQ(output_of("shared w = 0x1122334455667788; loop() { store(u8(w, 1), 0); print(load(u16(w, 0))); "
                      "print(load(u32(w, 1))); }"),
            (Words{0x88, 0x11223344}));
}

TEST(Language, BadIndicesAndDivisorsFailOnlyWhenReached) {
  const auto fails = [](const std::string& guard, const std::string& fault) {
    return SoloRun(
               compiled("lock l[2]; shared a[2]; private p[2], two = 2; loop() { " + guard + fault + "; }"))
        .failed;
  };
  for (const char* fault :
       {"load(a[2])", "load(a[thread_id() - 1])", "p[two] = 1", "1 / 0", "acquire(l[two])"}) {
    EXPECT_TRUE(fails("if (two) ", fault)) << fault;
    EXPECT_FALSE(fails("if (!two) ", fault)) << fault;
  }
}

TEST(Params, AreNumbersTimesSwitchesOrWords) {
  EXPECT_EQ(output_with(
                {{"n", "1_000"}, {"t", "1.5 µs"}, {"c", "10cycles"}, {"on", "True"}, {"how", "CAS"}},
                R"(print(n); syscall(t); syscall(c); print(on); print(how == "cas"); print("swap" == how);)"),
            (Words{1000, 1500 * nanosecond, 5 * nanosecond, 1, 1, 0}));
}

TEST(Params, DecimalsServeAsVersionsAndFactors) {
  EXPECT_EQ(output_with({{"version", "17.10"}, {"share", "0.63"}},
                        "print(version >= 17 && version < 18); syscall(share * 1us); print(share * 1000);"),
            (Words{1, 630 * nanosecond, 630}));
}

TEST(Params, TheDefaultWordNeedsNoComparison) {
  EXPECT_EQ(
      output_with({{.name = "mode", .text = "fast", .default_text = "fast"}}, R"(print(mode == "slow");)"),
      Words{0});
}

TEST(Layout, EachWordHasItsOwnLineUnlessBesideAnother) {
  const Program program =
      compiled(R"(lock guard; shared a[2] = 5, b[2] beside a, c beside guard, d[3] beside c;
    if (threads > 9) shared e beside guard; else shared e; loop() {})");
  EXPECT_EQ(address_of(program, "guard.word"), 0);
  EXPECT_EQ(address_of(program, "c"), 8);
  EXPECT_EQ(address_of(program, "d[2]"), 32);
  EXPECT_EQ(address_of(program, "a[1]"), 128);
  EXPECT_EQ(address_of(program, "b[1]"), 136);
  EXPECT_EQ(address_of(program, "e"), 192);
  EXPECT_EQ(program.memory[128 / word_bytes], 5);
  EXPECT_EQ(program.line_count(), 4);
}

TEST(Layout, AnArrayGoesBesideAnArrayOfLocksElementByElement) {
  const Program program =
      compiled("lock l[3]; shared n[3] beside l; loop() { acquire(l[thread_id() % 3]); store(n[2], 9); }");
  EXPECT_EQ(address_of(program, "n[2]"), address_of(program, "l[2].word") + word_bytes);
  const SoloRun run(program, 1);
  EXPECT_EQ(run.memory[address_of(program, "l[1].word") / word_bytes], 1);
  EXPECT_EQ(run.memory[address_of(program, "n[2]") / word_bytes], 9);
}

TEST(Locks, StateIsPerLockUnlessStatic) {
  const PartSource lock{
      .code = print + R"(shared each; static shared all; private mine; static private ours; private ready;
    setup() { ready = 1; }
    acquire() { print(1000 * fetch_add(each, ready) + 100 * fetch_add(all, 1) + 10 * mine++ + ours++); }
    release() {})"};
  const Program program = compile(
      {.code = "lock a, b[2]; loop() { acquire(a); acquire(b[0]); acquire(b[1]); acquire(b[0]); }"}, lock);
  EXPECT_EQ(SoloRun(program).printed, (Words{0, 101, 202, 1313}));
}

TEST(Locks, SharedModeFallsBackToExclusive) {
  const auto resolve = [](const std::string& kind, const Place&) {
    return PartSource{.name = kind,
                      .code = "acquire() {} release() {} acquire_shared() {} release_shared() {}"};
  };
  const Program program =
      compile({.code = "lock a[2]; lock b: rw-1.10; loop() { acquire_shared(a[1]); acquire_shared(b); }"},
              tas_source, {}, resolve);
  const SoloRun run(program);
  ASSERT_EQ(run.brackets.size(), 4);
  EXPECT_EQ(run.brackets[1].b, 1);
  EXPECT_EQ(run.brackets[1].target, 0);
  EXPECT_EQ(run.brackets[3].b, 2);
  EXPECT_EQ(run.brackets[3].target, 1);
  EXPECT_EQ(program.locks[1].kind, "rw-1.10");
}

TEST(Locks, PauseFollowsTheSpinHint) {
  const auto pause = [](const std::string& hint, bool arm) {
    const PartSource lock{.code = "acquire() { pause(); } release() {}", .params = {{"spin_hint", hint}}};
    return compile({.code = "lock l; loop() { acquire(l); }"}, lock, {.arm = arm}).code[1];
  };
  EXPECT_EQ(pause("auto", true).target, static_cast<int>(Hint::isb));
  EXPECT_EQ(pause("auto", false).target, static_cast<int>(Hint::pause));
  EXPECT_EQ(pause("sb", true).target, static_cast<int>(Hint::sb));
  EXPECT_EQ(pause("wfe", true).op, Op::wfe);
  EXPECT_EQ(pause("none", true).op, Op::acquire_end);
}

TEST(Code, ASpinLoopHasNothingToSpare) {
  EXPECT_EQ(ops_of(compiled("lock l; loop() { acquire(l); }")),
            (Ops{Op::acquire_begin, Op::swap, Op::jump_if_equal, Op::hint, Op::loop, Op::acquire_end,
                 Op::next_operation}));
}

TEST(Code, DeadBranchesAndEmptyWorkLeaveNothing) {
  EXPECT_EQ(
      ops_of(compiled(
          "two() { return 2; } loop() { work(0); if (x86 || two() > 2) wfe(); if (chance(0)) fence(); }")),
      Ops{Op::next_operation});
}

TEST(Code, AThreadsOwnElementIsLocatedOnceAndNotChecked) {
  const Program program = compiled("shared a[threads]; loop() { load(a[thread_id()]); }");
  EXPECT_EQ(ops_of(program), (Ops{Op::multiply, Op::load, Op::next_operation}));
  EXPECT_EQ(program.code.back().target, 1);
}

TEST(Code, UnderExclusivesOnlyACasCanLeaveWithoutStoring) {
  EXPECT_EQ(
      ops_of(compiled("shared w; loop() { swap(w, 1); }", {.llsc = true})),
      (Ops{Op::load_exclusive, Op::store_exclusive, Op::jump_if_not_equal, Op::loop, Op::next_operation}));
  EXPECT_EQ(ops_of(compiled("shared w; loop() { cas(w, 0, 1); }", {.llsc = true})),
            (Ops{Op::load_exclusive, Op::jump_if_not_equal, Op::store_exclusive, Op::jump_if_not_equal,
                 Op::loop, Op::next_operation}));
}

TEST(Code, InstructionsKeepTheirSourceLines) {
  const Program program = compiled("lock l;\nloop() {\n  release(l);\n}");
  const auto line_of_instruction = [&](int pc) {
    return program.sources[program.origin[pc].source].lines[program.origin[pc].line];
  };
  EXPECT_EQ(line_of_instruction(0), "  release(l);");
  EXPECT_EQ(line_of_instruction(1), "  release() { store(word, 0); }");
}

}  // namespace
}  // namespace spinlab
