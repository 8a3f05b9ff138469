#include <gmock/gmock.h>

#include <algorithm>

#include "checker/trials.h"
#include "checker/verdicts.h"
#include "commands/teach/check_lesson.h"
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
  for (const bool llsc : {false, true}) {
    request.target.llsc = llsc;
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

std::string with_lines_pasted(const PartSource& lock, const std::vector<checker::RelaxedLine>& lines) {
  std::string code = lock.code;
  for (const checker::RelaxedLine& line : lines) {
    std::size_t begin = 0;
    for (int number = lock.place.line; number < line.line; ++number) begin = code.find('\n', begin) + 1;
    code.replace(begin, code.find('\n', begin) - begin, line.text);
  }
  return code;
}

TEST(Relax, ItsLinesVerifyAndWeakeningAnyOrderInThemBreaksTheLock) {
  for (const char* name : {"ticket", "clh", "mcs"}) {
    checker::Request request = check_request({.lock = name, .threads = 2});
    request.lock.code = with_lines_pasted(request.lock, checker::relax(request).lines);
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
        std::set<checker::SiteName> reached;
        EXPECT_EQ(checker::check_trials(request, weakened, reached).verdict, checker::Verdict::broken)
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

TEST(CheckLesson, TheMissingBarrierLessonShowsWhatItsTextSays) {
  std::vector<std::string> outcomes;
  for (const CheckSection& section : teach::prepare_check_lesson("missing-barrier").sections)
    outcomes.push_back(outcome_of(section.report));
  EXPECT_THAT(outcomes, testing::ElementsAre("verified", "data-race", "data-race", "verified", "verified"));
}

}  // namespace
}  // namespace spinlab
