#include <gmock/gmock.h>

#include "checker/verdicts.h"
#include "commands/check/check_report.h"
#include "experiment/check_request.h"

namespace spinlab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// "line: before -> after"
std::vector<std::string> fixes_of(const checker::Report& report) {
  std::vector<std::string> fixes;
  fixes.reserve(report.fixes.size());
  for (const checker::OrderChange& fix : report.fixes)
    fixes.push_back(std::to_string(fix.line) + ": " + fix.before + " -> " + fix.after);
  return fixes;
}

TEST(Mend, BlamesNoOrderThatAFenceSupplies) {
  const checker::Report report = checker::check(request_for(R"(shared word;
    acquire() { while (swap(word, 1, "relaxed") != 0) pause(); }
    release() { fence("release"); store(word, 0, "relaxed"); })"));
  EXPECT_THAT(fixes_of(report), ElementsAre("2: relaxed -> acquire"));
  EXPECT_THAT(report.explanation, HasSubstr("The read at step 6 does not acquire."));
  EXPECT_THAT(report.explanation, Not(HasSubstr("does not release")));
  EXPECT_EQ(std::ranges::count_if(report.trace, &checker::Step::is_too_weak), 2);
}

TEST(Mend, NamesTheOrderOfMcsThatWasWeakened) {
  const checker::Request mcs = check_request({.lock = "mcs", .rounds = 2});
  for (const auto& [written, weakened] :
       {std::pair{"swap(tail, me, \"acq_rel\")", "swap(tail, me, \"acquire\")"},
        {"swap(tail, me, \"acq_rel\")", "swap(tail, me, \"release\")"},
        {"me, \"release\")", "me, \"relaxed\")"},
        {"waiting[me], \"acquire\")", "waiting[me], \"relaxed\")"},
        {"next[me], \"acquire\");", "next[me], \"relaxed\");"},
        {"NOBODY, \"release\")", "NOBODY, \"relaxed\")"},
        {"false, \"release\")", "false, \"relaxed\")"}}) {
    checker::Request request = mcs;
    request.lock.code = replaced(mcs.lock.code, written, weakened);
    const checker::Report report = checker::check(request);
    ASSERT_EQ(report.fixes.size(), 1) << weakened;
    EXPECT_EQ(with_lines_pasted(request.lock, report.lines), mcs.lock.code) << weakened;
    EXPECT_THAT(report.explanation, HasSubstr("mcs.yaml:" + std::to_string(report.fixes[0].line)));
  }
}

TEST(Mend, FindsSeveralChangesOfWhichNoneIsNeedless) {
  const checker::Report report = checker::check(request_for(R"(shared word; shared calls;
    acquire() { fetch_add(calls, 1, "relaxed");
      while (cas(word, 0, 1, "relaxed") != 0)
        while (load(word, "relaxed") != 0) pause(); }
    release() { store(word, 0, "relaxed"); })"));
  EXPECT_THAT(fixes_of(report), ElementsAre("3: relaxed -> acquire", "5: relaxed -> release"));
}

TEST(Mend, GoesAsFarAsSeqCstOnlyWhereItMust) {
  const checker::Report report =
      checker::check(request_for(R"(shared wants[2]; shared turn; const me = thread_id();
    acquire() { store(wants[me], 1);
      swap(turn, me, "acq_rel");
      while (load(wants[1 - me]) && load(turn) == me) pause(); }
    release() { store(wants[me], 0, "relaxed"); })"));
  EXPECT_THAT(fixes_of(report), ElementsAre("5: relaxed -> release"));

  const checker::Report sleepers = checker::check(request_for(R"(shared word; shared sleepers;
    acquire() { while (swap(word, 1, "acquire")) { fetch_add(sleepers, 1); futex_wait(word, 1); fetch_add(sleepers, -1); } }
    release() { store(word, 0);
      if (load(sleepers)) futex_wake(word, 1); })",
                                                              {2, 1}));
  EXPECT_THAT(fixes_of(sleepers), ElementsAre("3: release -> seq_cst", "4: acquire -> seq_cst"));
}

TEST(Mend, HoldsForEveryBuild) {
  const checker::Report report = checker::check(request_for(R"(shared word;
    acquire() { while (swap(word, 1, x86 ? "relaxed" : "acquire") != 0) pause(); }
    release() { if (arm) store(word, 0, "relaxed"); else store(word, 0); })"));
  EXPECT_THAT(fixes_of(report), ElementsAre("2: relaxed -> acquire", "3: relaxed -> release"));
}

TEST(Mend, SaysWhenNoOrderWillHelp) {
  // The first failure that is found is a race, which an order does mend.
  const checker::Report report = checker::check(request_for(R"(shared word; private rounds;
    acquire() { while (swap(word, 1, "relaxed") != 0) if (rounds == 1) return; }
    release() { rounds++; store(word, 0); })"));
  EXPECT_EQ(report.mend, checker::Mend::impossible);
  EXPECT_THAT(report.fixes, testing::IsEmpty());
  EXPECT_THAT(report.explanation, HasSubstr("No order will help"));
  EXPECT_THAT(report.explanation, HasSubstr("the failure that is left: two-holders"));
}

TEST(Mend, ShowsAnInterleavingWhereNoOrderWillHelp) {
  const checker::Report report =
      checker::check(request_for(with_acquire("while (load(word)) pause(); store(word, 1);"), {2, 1}));
  EXPECT_EQ(outcome_of(report), "two-holders");
  EXPECT_EQ(std::ranges::count_if(report.trace, &checker::Step::is_stale), 0);
  EXPECT_THAT(report.explanation, Not(HasSubstr("obliges")));
}

TEST(Trace, NamesAPartOfAWordOnlyIfItHasOthers) {
  checker::Request request = request_for(with_acquire(""), {1, 1});
  request.workload = {.code = R"(shared uint32_t whole = 7; shared halves = 5 << 32;
    loop() { store(u32(halves, 0), load(whole), "relaxed"); assert(load(u32(halves, 1)) == 0); })"};
  const checker::Report report = checker::check(request);
  ASSERT_EQ(report.trace.size(), 4);
  EXPECT_EQ(report.trace[0].text, "reads whole = 7 (the first value)");
  EXPECT_EQ(report.trace[1].text, "writes u32(halves, 0) = 7");
  EXPECT_EQ(report.trace[2].text, "reads u32(halves, 1) = 5 (the first value)");
}

TEST(Printout, HasTheMendInMarkdownAndARowForEachTrialInCsv) {
  const Printout printout =
      check_printout(checker::check(request_for(with_acquire("while (swap(word, 1, \"relaxed\"));"))));
  EXPECT_THAT(text_of(printout, "markdown"),
              testing::AllOf(testing::StartsWith("### The lock is broken under c11: data-race\n"),
                             HasSubstr("| 2 | 2 | Arm and x86 | broken |"),
                             HasSubstr("It verifies with these lines.\n\n```\n")));
  EXPECT_THAT(text_of(printout, "csv"),
              testing::StartsWith(
                  "lock,memory,threads,rounds,verdict,violation,states,build\n,c11,2,2,broken,data-race,"));
}

TEST(Trace, ShowsTheTrueValueOfAWordThatDecidesNothing) {
  checker::Request request = request_for(with_acquire(""), {1, 1});
  request.workload = {.code = "shared x = 5, y; loop() { store(y, load(x) + 1); load(y); assert(false); }"};
  const checker::Report report = checker::check(request);
  ASSERT_EQ(report.trace.size(), 4);
  EXPECT_EQ(report.trace[1].text, "writes y = 6");
  EXPECT_EQ(report.trace[2].text, "reads y = 6 (from step 2)");
}

}  // namespace
}  // namespace spinlab
