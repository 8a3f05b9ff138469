#include "checker/findings.h"
#include "every_lock/locks.h"
#include "program/orders.h"

namespace spinlab {
namespace {

TEST_P(EveryLock, CarriesAConditionVariable) {
  const std::string workload = R"(lock guard, changed: condvar; shared ready;
    loop() {
      acquire(guard);
      if (thread_id() == 0) while (!load(ready, "plain")) changed.wait(guard);
      else store(ready, true, "plain");
      release(guard);
      if (thread_id() != 0) changed.signal();
    })";
  const auto check = [](const std::string& code) {
    checker::Request request =
        check_request({.lock = GetParam(), .workload = Node::map({{"code", Node(code)}}), .rounds = 1});
    request.most_states = 200'000;
    return checker::check(request);
  };
  const checker::Report report = check(workload);
  EXPECT_EQ(outcome_of(report), "verified") << check_text(report);
  EXPECT_EQ(outcome_of(check(replaced(workload, "changed.signal();", "{}"))), "hang");
}

// The orders that are one step weaker: without the acquire, or the release, or the place in seq_cst's order.
std::vector<checker::Orders> steps_down_from(const checker::Site& site) {
  std::vector<checker::Orders> weaker;
  for (const checker::Orders orders : site.choices()) {
    if (orders.order != site.orders[0].order && is_at_most(orders, site.orders[0])) weaker.push_back(orders);
  }
  std::vector<checker::Orders> steps;
  for (const checker::Orders orders : weaker) {
    const auto is_between = [&](checker::Orders other) {
      return other != orders && is_at_most(orders, other);
    };
    if (orders.failure != Order::seq_cst && std::ranges::none_of(weaker, is_between)) steps.push_back(orders);
  }
  // A seq_cst that is more than the lock needs may still hide an acquire or a release that it does need.
  if (site.orders[0].order == Order::seq_cst) steps.push_back({Order::relaxed, Order::relaxed});
  return steps;
}

TEST_P(EveryLock, IsRestoredByTheMendForEachWeakenedOrder) {
  checker::Request written = request_of({2, 2});
  // The largest locks get one round, since each weakening costs a check or three.
  if (checker::check(written).states > 20'000) written.sizes = {{2, 1}};
  const checker::Sites sites = sites_of(checker::compile_trials(written));
  int mended = 0;
  for (const auto& [name, site] : sites) {
    for (const checker::Orders orders : steps_down_from(site)) {
      checker::Request request = written;
      request.lock.code = with_lines_pasted(request.lock, changed_lines(sites, {{name, orders}}));
      const checker::Report report = checker::check(request);
      if (report.verdict == checker::Verdict::verified)
        continue;  // the order is stronger than this size needs
      ASSERT_EQ(report.fixes.size(), 1) << check_text(report);
      EXPECT_EQ(report.fixes[0].line, site.change_to(orders).line) << check_text(report);
      request.lock.code = with_lines_pasted(request.lock, report.lines);
      EXPECT_EQ(outcome_of(checker::check(request)), "verified") << check_text(report);
      ++mended;
    }
  }
  EXPECT_GE(mended, 2);
}

INSTANTIATE_TEST_SUITE_P(Bundled, EveryLock, testing::ValuesIn(bundled_names(folder_of(PartKind::lock))),
                         [](const auto& test) {
                           std::string name = test.param;
                           std::ranges::replace_if(name, [](char c) { return c == '-' || c == '.'; }, '_');
                           return name;
                         });

}  // namespace
}  // namespace spinlab
