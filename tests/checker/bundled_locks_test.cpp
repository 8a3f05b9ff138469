#include <gmock/gmock.h>

#include <algorithm>

#include "checker/findings.h"
#include "checker/verdicts.h"
#include "commands/teach/check_lesson.h"
#include "commands/teach/lesson_file.h"
#include "experiment/check_request.h"
#include "experiment/input/bundle.h"
#include "experiment/part.h"
#include "program/orders.h"

namespace spinlab {
namespace {

class CheckedLock : public testing::TestWithParam<std::string> {};

// tests/checker/run takes every lock through the default sizes, which for a few is too slow for here.
TEST_P(CheckedLock, VerifiesForTwoThreadsWithEitherKindOfAtomics) {
  checker::Request request = check_request({.lock = GetParam(), .threads = 2, .rounds = 1});
  for (const checker::Build build : {checker::Build::arm, checker::Build::arm_exclusives}) {
    request.builds = {build};
    const checker::Report report = checker::check(request);
    EXPECT_EQ(outcome_of(report), "verified") << check_text(report);
  }
}

INSTANTIATE_TEST_SUITE_P(Bundled, CheckedLock, testing::ValuesIn(bundled_names(folder_of(PartKind::lock))),
                         [](const auto& test) {
                           std::string name = test.param;
                           std::ranges::replace_if(name, [](char c) { return c == '-' || c == '.'; }, '_');
                           return name;
                         });

TEST(Relax, ItsLinesVerifyAndWeakeningAnyOrderInThemBreaksTheLock) {
  for (const char* name : {"ticket", "clh", "mcs"}) {
    checker::Request request = check_request({.lock = name, .threads = 2, .rounds = 2});
    request.lock.code = with_lines_pasted(request.lock, checker::relax(request).report.lines);
    ASSERT_EQ(outcome_of(checker::check(request)), "verified") << name;

    const checker::Trials trials = checker::compile_trials(request);
    const std::vector<OrderSite>& sites = trials.each[0].program.order_sites;
    int weakenings = 0;
    for (int site = 0; site < std::ssize(sites); ++site) {
      const Order kept = sites[site].order;
      for (const Order order : all_orders) {
        const bool is_weaker = order < kept && (kept >= Order::acq_rel || order == Order::relaxed);
        if (!is_weaker || !allows(sites[site].op, order)) continue;
        checker::Trials weakened = trials;
        set_orders(weakened.each[0].program, site, order, sites[site].failure_order);
        EXPECT_EQ(checker::explore_trials(request, weakened).report.verdict, checker::Verdict::broken)
            << name << " line " << sites[site].line;
        ++weakenings;
      }
    }
    EXPECT_GE(weakenings, 2) << name;
  }
}

TEST(Relax, LeavesAloneWhatNeverRan) {
  const checker::Relaxation relaxation = checker::relax(request_for(R"(shared word;
    acquire() { while (swap(word, 1) != 0) if (load(word) == 7) fence(); }
    release() { store(word, 0, "seq_cst"); })"));
  std::vector<std::string> orders(relaxation.orders.size());
  std::ranges::transform(relaxation.orders, orders.begin(), &checker::RelaxedOrder::after);
  EXPECT_THAT(orders, testing::ElementsAre("acquire", "relaxed", "seq_cst", "release"));
}

TEST(Relax, ItsAdviceHoldsForEveryBuild) {
  checker::Request request = request_for(R"(shared word;
    int grab() { return swap(word, 1, "acquire"); }
    acquire() { while (grab() != 0) pause(); if (arm) fence("acquire"); }
    release() { store(word, 0, x86 ? "release" : "seq_cst"); })");
  request.lock.code = with_lines_pasted(request.lock, checker::relax(request).report.lines);
  EXPECT_THAT(request.lock.code, testing::HasSubstr(R"(if (arm) fence("relaxed"); }
    release() { store(word, 0, "release"); })"));
  request.builds = {checker::Build::x86};
  EXPECT_EQ(outcome_of(checker::check(request)), "verified");
}

TEST(Relax, LeavesAloneWhatAFunctionThatNeverRanMayNeed) {
  checker::Request request = check_request({.lock = "seqlock", .rounds = 2});
  const checker::Relaxation alone = checker::relax(request);
  EXPECT_THAT(alone.report.lines, testing::IsEmpty());
  EXPECT_THAT(alone.orders,
              testing::Contains(testing::Field(&checker::RelaxedOrder::needed_by, "read_begin()")));

  const auto orders_with = [](const std::string& function) {
    const checker::Relaxation relaxation =
        checker::relax(request_for(R"(shared word; shared calls; shared flag;
      acquire() { while (swap(word, 1) != 0) pause(); fetch_add(calls, 1); }
      release() { store(word, 0, "seq_cst"); }
      )" + function));
    std::string orders;
    for (const checker::RelaxedOrder& order : relaxation.orders) orders += order.after + " ";
    return orders;
  };
  EXPECT_EQ(orders_with("int f() { return swap(flag, 1); }"), "acquire relaxed release ");
  EXPECT_EQ(orders_with("int f() { return load(calls, \"relaxed\"); }"), "acquire seq_cst release ");
  EXPECT_EQ(orders_with("int f() { return load(calls); }"), "seq_cst seq_cst seq_cst ");
  EXPECT_EQ(orders_with("f(shared any) { store(any, 0); }"), "seq_cst seq_cst seq_cst ");
}

TEST(CheckLesson, TheMissingBarrierLessonShowsWhatItsTextSays) {
  std::vector<std::string> outcomes;
  for (const CheckSection& section :
       teach::prepare_check_lesson(teach::load_lesson("missing-barrier")).sections)
    outcomes.push_back(outcome_of(section.report));
  EXPECT_THAT(outcomes, testing::ElementsAre("verified", "data-race", "data-race", "verified", "verified"));
}

}  // namespace
}  // namespace spinlab
