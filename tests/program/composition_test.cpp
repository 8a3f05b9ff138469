// How workloads use locks' functions, and how files share code.
#include <gtest/gtest.h>

#include <map>

#include "program/compiler_support.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using Words = std::vector<Word>;
using Ops = std::vector<Op>;

const PartSource rich_lock{.name = "rich", .code = R"(
  shared word;
  int try_acquire() { return swap(word, 1) == 0; }
  acquire() { while (!try_acquire()) pause(); }
  release() { store(word, 0); }
  int peek(int plus) { return load(word) + plus; }
  copy_to(shared place) { store(place, load(word)); }
  int patiently(int tries) {
    while (tries-- > 0) if (try_acquire()) return true;
    return false;
  }
)"};

SoloRun run_with_rich_lock(const std::string& workload) {
  const Program program = compile({.code = print + workload}, rich_lock);
  EXPECT_EQ(flaw_in(program), "");
  return SoloRun(program);
}

Ops ops_in(const SoloRun& run) {
  Ops ops;
  for (const Instruction& bracket : run.brackets) ops.push_back(bracket.op);
  return ops;
}

TEST(LockFunctions, WorkOnTheLockThatIsNamed) {
  const SoloRun run = run_with_rich_lock(R"(lock l[2]; shared out;
    loop() {
      int i = 1;
      acquire(l[i]);
      print(l[0].peek(10)); print(l[i].peek(i--));
      l[1].copy_to(out); print(load(out));
    })");
  EXPECT_EQ(run.printed, (Words{10, 2, 1}));
}

TEST(LockFunctions, ATryTellsTheExclusionCheckWhetherItWon) {
  const SoloRun run =
      run_with_rich_lock("lock l; loop() { print(try_acquire(l)); if (!try_acquire_shared(l)) print(7); }");
  EXPECT_EQ(run.printed, (Words{1, 7}));
  ASSERT_EQ(ops_in(run), (Ops{Op::try_begin, Op::try_end, Op::try_begin, Op::try_end}));
  EXPECT_EQ(run.brackets[1].c, 1);
  EXPECT_EQ(run.brackets[3].c, 0);
  EXPECT_EQ(run.brackets[3].target, 0);
}

TEST(LockFunctions, ThatTakeTheLockAreWatchedOnce) {
  EXPECT_EQ(ops_in(run_with_rich_lock("lock l; loop() { l.acquire(); }")),
            (Ops{Op::acquire_begin, Op::acquire_end}));
  EXPECT_EQ(ops_in(run_with_rich_lock("lock l; loop() { if (l.patiently(3)) l.release(); }")),
            (Ops{Op::try_begin, Op::try_end, Op::release_begin, Op::release_end}));
}

TEST(LockFunctions, ThatAreMissingRuleThePointOut) {
  EXPECT_THROW(compiled("lock l; loop() { try_acquire(l); }"), RuledOut);
  EXPECT_EQ(refusal([] { run_with_rich_lock("lock l; loop() { l.peak(1); }"); }),
            "workload:2:20: the lock rich has no function peak(); did you mean 'peek'?");
  EXPECT_NE(
      refusal([] { run_with_rich_lock("lock l; loop() { l.peek(); }"); }).find("takes 1 argument, not 0"),
      std::string::npos);
  expect_refusals({{"shared w; loop() { w.peek(); }", "'w' is not a lock"},
                   {"lock l; const x = l.peek(); loop() {}", "only be called inside a function"}});
}

TEST(NewBuiltIns, YieldToAProgramsOwnNames) {
  const PartSource lock{.code = print + R"(private count = 2, prefetch = 3;
    try_acquire(int x) { print(x); }
    assert(int a, int b, int c) { print(a + b + c); }
    include() { print(count * prefetch); }
    acquire() { try_acquire(1); assert(1, 2, 4); include(); }
    release() {})"};
  EXPECT_EQ(SoloRun(compile({.code = "lock l; loop() { acquire(l); }"}, lock)).printed, (Words{1, 7, 6}));
}

Program including(const PartSource& workload, const std::map<std::string, PartSource>& files) {
  return compile(workload, tas_source, {},
                 [&](const std::string& name, const Place& /*place*/) { return files.at(name); });
}

const PartSource counting_lock{.name = "counting", .code = R"(
  shared takes;
  private ready;
  setup() { ready = 10; }
  acquire() { fetch_add(takes, 1); pause(); }
  release() {}
  int taken() { return ready + load(takes); }
)"};

Program nesting(const std::string& workload, const std::string& lock, const std::vector<Param>& params = {}) {
  return compile({.code = print + workload}, {.code = lock, .params = params}, {},
                 [](const std::string& /*name*/, const Place& /*place*/) { return counting_lock; });
}

TEST(InnerLocks, EachOuterLockHasItsOwnAndOnlyTheOuterIsWatched) {
  const Program program = nesting(R"(lock l[2]; loop() {
      acquire(l[1]); print(l[0].taken(1)); print(l[1].taken(0)); print(l[1].taken(1)); print(l[0].in_all()); })",
                                  R"(lock inner[2]: counting; static lock all: counting; private early;
      setup() { early = inner[1].taken(); }
      acquire() { acquire(inner[1]); inner[1].acquire(); acquire(all); release(all); }
      release() { release(inner[1]); }
      int taken(int i) { return 100 * early + inner[i].taken(); }
      int in_all() { return all.taken(); })");
  const SoloRun run(program);
  EXPECT_EQ(run.printed, (Words{1010, 1010, 1012, 11}));
  EXPECT_EQ(ops_in(run), (Ops{Op::acquire_begin, Op::acquire_end}));
  EXPECT_EQ(program.locks.size(), 1);
}

TEST(InnerLocks, ShareTheirLinesWithWhatIsBesideThem) {
  const Program program = nesting("lock l[2]; shared data[2] beside l; loop() {}",
                                  "lock inner: counting; shared n beside inner; acquire() {} release() {}");
  std::map<std::string, int> addresses;
  for (const NamedWord& word : program.words) addresses[word.name] = word.address;
  EXPECT_EQ(addresses.at("l.inner[1].takes"), 64);
  EXPECT_EQ(addresses.at("l[1].n"), 72);
  EXPECT_EQ(addresses.at("data[1]"), 80);
}

TEST(InnerLocks, TakeTheOuterSpinHint) {
  const Program program =
      nesting("lock l; loop() { acquire(l); }",
              "lock inner: counting; acquire() { acquire(inner); } release() {}", {{"spin_hint", "wfe"}});
  EXPECT_EQ(std::ranges::count(ops_of(program), Op::wfe), 1);
}

TEST(InnerLocks, CannotBeOfTheirOwnKind) {
  EXPECT_NE(refusal([] {
              nesting("lock l; loop() {}", "lock inner; acquire() {} release() {}");
            }).find("inside a lock of its own kind"),
            std::string::npos);
}

TEST(Include, ReadsEachFileOnceEvenInACycle) {
  const Program program = including({.code = R"(include a; include "b.yaml"; loop() { twice(3); })"},
                                    {{"a", {.code = "include \"b.yaml\"; twice(x) { print(2 * x); }"}},
                                     {"b.yaml", {.code = "include a;" + print}}});
  EXPECT_EQ(SoloRun(program).printed, Words{6});
}

TEST(Include, TheIncludersParametersComeFirst) {
  const PartSource file{.code = print + "show() { print(a); print(b); }", .params = {{"a", "1"}, {"b", "2"}}};
  const Program program =
      including({.code = "include f; loop() { show(); }", .params = {{"b", "5"}}}, {{"f", file}});
  EXPECT_EQ(SoloRun(program).printed, (Words{1, 5}));
}

TEST(Include, ErrorsAndInstructionsNameTheIncludedFile) {
  const auto with = [](const std::string& code) {
    return including({.code = "include f; loop() { f(); }"},
                     {{"f", {.code = code, .place = {"f.yaml", 4, 3}}}});
  };
  EXPECT_EQ(refusal([&] { with("\nf() { work(5); }"); }).substr(0, 12), "f.yaml:5:14:");
  const Program program = with("f() { fence(); }");
  EXPECT_EQ(program.sources[program.origin[0].source].file, "f.yaml");
  expect_refusals({{"if (arm) include f; loop() {}", "cannot stand inside"}});
}

}  // namespace
}  // namespace spinlab
