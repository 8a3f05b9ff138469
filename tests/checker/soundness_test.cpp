// Ways in which a broken lock could be called verified.

#include <gmock/gmock.h>

#include "checker/relax.h"
#include "checker/verdicts.h"
#include "experiment/check_request.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr const char* tas = "while (swap(word, 1)) pause();";

checker::Report check_with(const std::string& lock, const std::string& workload) {
  checker::Request request = check_request({.lock = Node::map({{"code", Node(lock)}}), .rounds = 1});
  request.workload = {.code = workload};
  return checker::check(request);
}

checker::Report check_by_default(const std::string& lock) {
  return checker::check({.lock = {.code = lock}});
}

TEST(Soundness, CodeForAThirdSocketIsNamedAsUnchecked) {
  EXPECT_THAT(check_by_default(with_acquire(std::string("if (node_id() >= 2) return;") + tas)).notes,
              Contains(HasSubstr("two sockets")));
}

TEST(Soundness, ALockThatTheWorkloadNeverTakesIsRefused) {
  for (const char* workload :
       {"shared x; loop() { fetch_add(x, 1); }", "lock l; loop() { work(1us); }",
        "lock l: mcs; loop() { acquire(l); release(l); }", "lock l; loop() { l.peek(); }",
        "lock l; shared x; loop() { if (load(x)) { acquire(l); release(l); } }",
        "lock l, m: mcs; shared x; loop() { acquire(m); if (load(x)) acquire(l); release(m); }"}) {
    EXPECT_THAT(refusal([&] { check_with(with_acquire("") + "\npeek() { load(word); }", workload); }),
                HasSubstr("never takes the lock"))
        << workload;
  }
}

TEST(Soundness, AWorkloadMayNameTheLockOrBeCheckedWithoutOne) {
  const auto workload = [](const char* code) { return Node::map({{"code", Node(code)}}); };
  checker::Request request = check_request(
      {.lock = "barrier", .workload = workload("lock b: barrier; loop() { b.wait(); }"), .rounds = 2});
  EXPECT_EQ(outcome_of(checker::check(request)), "verified");
  request =
      check_request({.workload = workload("shared x; loop() { assert(fetch_add(x, 1) < 2); }"), .rounds = 1});
  EXPECT_EQ(outcome_of(checker::check(request)), "verified");
}

TEST(Soundness, FunctionsThatNeverRanAreNamed) {
  const std::string lock = with_acquire(tas) + R"(
    int try_acquire() { return 1; }
    int peek() { return load(word); }
    int rarely() { return load(other); })";
  const checker::Report report =
      check_with(lock, "lock l; loop() { acquire(l); if (l.peek() == 0) l.rarely(); release(l); }");
  EXPECT_THAT(report.notes, Contains(HasSubstr("rarely() and try_acquire() never ran")));
  EXPECT_THAT(report.notes, Not(Contains(HasSubstr("peek()"))));
}

TEST(Soundness, ALockInsideALockIsCheckedButNeitherListedNorRelaxed) {
  const std::string lock = R"(lock guard: tas; shared held;
    bool take() { acquire(guard); bool was = load(held, "plain"); store(held, 1, "plain"); release(guard); return !was; }
    acquire() { while (!take()) pause(); }
    release() { acquire(guard); store(held, 0, "plain"); release(guard); })";
  const auto request_of = [](const std::string& code) {
    return check_request({.lock = Node::map({{"code", Node(code)}}), .rounds = 1});
  };
  const checker::Relaxation relaxation = checker::relax(request_of(lock));
  EXPECT_EQ(outcome_of(relaxation.report), "verified");
  EXPECT_THAT(relaxation.report.notes, Not(Contains(HasSubstr("never ran"))));
  EXPECT_THAT(relaxation.orders, testing::IsEmpty());
  const std::string early = replaced(lock, R"(store(held, 0, "plain"); release(guard);)",
                                     R"(release(guard); store(held, 0, "plain");)");
  EXPECT_EQ(outcome_of(checker::check(request_of(early))), "data-race");
}

TEST(Soundness, APanicIsForgivenOnlyInALoopThatWaits) {
  for (const std::string code : {"for (int i = 0; i < 20; i++) if (i == 10) panic(\"counted\");",
                                 "for (int i = 0; i < 20; i++) if (load(other) != i) panic(\"compared\");",
                                 "if (now() > 5us) panic(\"late\");"})
    EXPECT_EQ(outcome_of(with_acquire(code + tas)), "assertion") << code;
}

TEST(Soundness, AFailureAfterManyTimeoutsIsFound) {
  checker::Request request = request_for(R"(shared word;
    acquire() { for (int n = 0; n < 5000 && swap(word, 1, "acquire"); n++) futex_wait(word, 1, 1ms); fence(); }
    release() { store(word, 0); futex_wake(word, 1); })",
                                         {2, 1});
  request.memory = checker::MemoryModel::sc;
  request.most_states = 2000;
  EXPECT_EQ(outcome_of(checker::check(request)), "two-holders");
}

TEST(Soundness, ARandomNumberKeepsItsValue) {
  for (const std::string draw : {"int r = random(4);", "int r = random(16);", "int r = random(1000);"})
    EXPECT_EQ(outcome_of(with_acquire(draw + "while (r % 2) load(other);" + tas)), "hang") << draw;
  EXPECT_EQ(outcome_of(with_acquire(std::string(tas) +
                                    "int r = random(16), odd = r & 1; load(other); assert(odd == (r & 1));")),
            "verified");
}

TEST(Soundness, AFutexDoesNotAcquireEvenAmongSeqCstAccesses) {
  EXPECT_EQ(outcome_of(R"(shared turn;
    acquire() { if (thread_id() == 1) while (futex_wait(turn, 0, 1ms) != -EAGAIN); }
    release() { store(turn, 1, "seq_cst"); })",
                       {2, 1}),
            "data-race");
}

TEST(Soundness, AnErrorInsideADelayIsFound) {
  for (const std::string wait :
       {"work(100ns / --n);", "work(random(--n) * 1ns);", "work(--n * 1ns);", "sleep(--n * 1us);",
        "futex_wait(other, 1, --n * 1us);", "work(random_exponential(--n * 1ns));", "count(\"x\", 7 % --n);",
        "record_time(\"x\", --n * 1ns);", "work(1us / (++n - 900));", "work(1us / random(1000000));",
        "work(random(1us) - 1ns);", "n *= 2; work(min(n, 100) * 1ps);", "work((load(other) - 1) * 1ns);",
        "int end = now() + 1us; if (now() < end) sleep(end - now());"}) {
    EXPECT_EQ(outcome_of(with_acquire("int n = 5; while (swap(word, 1)) {" + wait + "}"), {2, 1}),
              "assertion")
        << wait;
  }
}

TEST(Soundness, ADelayThatIsProvedHarmlessCostsNoStates) {
  const auto states = [](const std::string& wait) {
    const checker::Report report =
        checker::check(request_for(with_acquire("int n = 5; while (swap(word, 1)) {" + wait + "}")));
    EXPECT_EQ(outcome_of(report), "verified") << wait;
    return report.states;
  };
  for (const char* wait :
       {"work(++n * 40ns);", "work(random(n) * 1ns); n = min(2 * n, 1000);", "work(1us / ++n);",
        "work((1 << min(n++, 10)) * 1ns);", "for (int i = random(n++); i > 0; i--) pause();",
        "int t = now(); while (now() - t < 1us) pause();"})
    EXPECT_EQ(states(wait), states("pause();")) << wait;
}

TEST(Soundness, AnErrorThatIsNeitherFoundNorRuledOutLeavesTheCheckUnfinished) {
  const checker::Report report = checker::check(
      request_for(with_acquire("while (swap(word, 1)) { int t = random(1ms); work(t - t / 2); }")));
  EXPECT_EQ(outcome_of(report), "unfinished");
  EXPECT_THAT(report.explanation, HasSubstr("neither found nor ruled out"));
}

TEST(Soundness, ADelayLoopThatNeverEndsIsNotLeftOut) {
  for (const std::string loop :
       {"for (int i = 0; i < 9; i *= 2)", "for (int i = 0; i < 9; i += thread_id())",
        "for (int i = 0; i < 9; i--)", "for (int i = 0; i < 300; i = (i + 1) & 255)",
        "for (int i = 0, j = 1; i < j; i++, j++)", "for (int i = 0; i != 1001; i += 2)"}) {
    checker::Request request =
        request_for(with_acquire("while (swap(word, 1)) " + loop + " pause();"), {2, 1});
    request.most_states = 2000;
    EXPECT_NE(outcome_of(checker::check(request)), "verified") << loop;
  }
}

TEST(Soundness, EveryBuildThatDiffersIsChecked) {
  for (const auto& [condition, build] : {std::pair{"x86", "x86"},
                                         {"llsc", "Arm with exclusives"},
                                         {"nodes == 1", "Arm on one socket"},
                                         {"nodes > 2", "Arm on four sockets"},
                                         {"threads > cpus", "Arm on one CPU"},
                                         {"x86 && cpus > 8", "x86 on many CPUs"}}) {
    const checker::Report report =
        check_by_default(with_acquire("while (swap(word, 1)) if (" + std::string(condition) + ") return;"));
    EXPECT_EQ(outcome_of(report), "two-holders") << condition;
    EXPECT_EQ(report.sizes.back().build, build);
  }
  // An atomic that is made of exclusives takes the monitor from the lock's own.
  EXPECT_EQ(outcome_of(with_acquire("do { while (load_exclusive(word)) pause(); swap(other, 1); } "
                                    "while (!store_exclusive(word, 1));")),
            "hang");
  EXPECT_EQ(check_by_default(with_acquire(tas)).sizes.size(), 2);
}

TEST(Soundness, AMachineChoosesOneBuild) {
  const Node lock = Node::map({{"code", Node(with_acquire("while (swap(word, 1)) if (x86) return;"))}});
  const auto outcome_on = [&](const char* machine) {
    return outcome_of(checker::check(check_request({.lock = lock, .sets = {{"machine", Node(machine)}}})));
  };
  EXPECT_EQ(outcome_on("graviton3"), "verified");
  EXPECT_EQ(outcome_on("skylake"), "two-holders");
}

TEST(Soundness, AFutexComparesOnlyTheLowHalfOfAWord) {
  const std::string lock = R"(shared word;
    acquire() {
      int seen = fetch_add(word, 1), mine = seen & 0xffffffff;
      while (seen >> 32 != mine) { futex_wait(word, seen); seen = load(word); }
    }
    release() { fetch_add(word, 1 << 32); futex_wake(word, threads); })";
  EXPECT_EQ(outcome_of(lock, {2, 1}), "hang");
}

TEST(Soundness, ACounterThatCarriesIsCaughtByTheLongSchedule) {
  const std::string lock = R"(shared word;
    acquire() { int t = fetch_add(word, 256) >> 8 & 255; while (load(u8(word, 0)) != t) pause(); }
    release() { fetch_add(word, 1); })";
  const checker::Report report = check_by_default(lock);
  EXPECT_EQ(outcome_of(report), "hang");
  EXPECT_THAT(report.explanation, AllOf(HasSubstr("of one schedule"), HasSubstr("No order will help")));
  EXPECT_NEAR(report.sizes.back().size.rounds, 128, 8);
  EXPECT_LT(report.trace.size(), 100);
  EXPECT_EQ(outcome_of(check_by_default(replaced(lock, "fetch_add(word, 1)", "fetch_add(u8(word, 0), 1)"))),
            "verified");
}

TEST(Soundness, ACounterThatWrapsIsCaughtByTheLongSchedule) {
  const auto outcome_with = [](const std::string& part) {
    return outcome_of(check_by_default(
        "shared next; shared serving; acquire() { int t = fetch_add(" + part + "(next, 0), 1); while (load(" +
        part + "(serving, 0)) < t) pause(); }" + "release() { fetch_add(" + part + "(serving, 0), 1); }"));
  };
  EXPECT_THAT(outcome_with("u8"), testing::AnyOf("two-holders", "hang"));
  EXPECT_THAT(outcome_with("u16"), testing::AnyOf("two-holders", "hang"));
  EXPECT_EQ(outcome_of(check_by_default("private n; " +
                                        with_acquire("if (++n % 700 == 0) return;" + std::string(tas)))),
            "two-holders");
  EXPECT_EQ(outcome_of(check_by_default("private n[1]; " +
                                        with_acquire("if (++n[0] >> 11 & 1) return;" + std::string(tas)))),
            "two-holders");
}

TEST(Soundness, ACounterThatNeverWrappedIsNamed) {
  const checker::Report report = checker::check(check_request({.lock = "ticket"}));
  EXPECT_EQ(outcome_of(report), "verified");
  EXPECT_THAT(report.notes, Contains(HasSubstr("`next` and `serving` kept counting")));
}

TEST(Soundness, ACountThatASpinLoopWrapsIsNotTakenToGrowForEver) {
  checker::Request request =
      request_for(with_acquire("while (fetch_add(word, 1 << 48) != 0) pause();"), {2, 1});
  request.most_states = 2000;
  EXPECT_NE(outcome_of(checker::check(request)), "verified");
}

}  // namespace
}  // namespace spinlab
