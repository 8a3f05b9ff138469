#include <gtest/gtest.h>

#include <numeric>

#include "configs/bundled.h"

namespace spinlab {
namespace {

RunResult busy_service(const std::string& settings) {
  return run_of("machine: toy\nworkload: service\nlock: ttas\nthreads: 32\nduration: 500ms\n" + settings);
}

double share_of_holders_preempted(const RunResult& result) {
  const auto& counts = result.locks[0].holder_preemptions;
  return std::accumulate(counts.begin(), counts.end(), 0.0) / static_cast<double>(result.ops);
}

TEST(Service, ARequestTakesItsWaitItsThinkingAndItsShareOfFaultsAndCalls) {
  const RunResult result = run_of(
      "machine: toy\nkernel: {use: bare, page_fault: 100us}\nthreads: 1\niterations: 10000\n"
      "workload: {use: service, wait: 50us, think: 100us, hold: 10us, faults: 0.5, calls: 0.25, call_time: "
      "80us}");
  EXPECT_NEAR(result.locks[0].hold_time / 1e4, (10 + 50 + 20) * microsecond, 3 * microsecond);
  // Leaving idle and switching in take 8 us.
  EXPECT_NEAR(result.window / 1e4, (50 + 8 + 100 + 80) * microsecond, 4 * microsecond);
}

TEST(Service, RefusesAShareAboveOne) {
  EXPECT_THROW(spec_of("workload: {use: service, faults: 20}"), InputError);
}

TEST(Service, LazyPreemptionSparesHoldersThatStayInUserMode) {
  const std::string long_holds = "workload.hold: 5us\nkernel.preempt: ";
  EXPECT_LT(2 * share_of_holders_preempted(busy_service(long_holds + "lazy")),
            share_of_holders_preempted(busy_service(long_holds + "full")));
}

TEST(Service, LazyPreemptionAimsAtHoldersThatFaultOrCall) {
  for (const std::string key : {"workload.faults", "workload.calls"}) {
    const RunResult lazy = busy_service(key + ": 0.2\nkernel.preempt: lazy");
    const RunResult full = busy_service(key + ": 0.2\nkernel.preempt: full");
    EXPECT_GT(share_of_holders_preempted(lazy), 3 * share_of_holders_preempted(full)) << key;
    EXPECT_LT(lazy.ops, 0.8 * static_cast<double>(full.ops)) << key;
  }
}

TEST(StolenTime, CostsAFairLockFarMoreThanAnUnfairOne) {
  const auto kept = [](const std::string& lock) {
    const RunResult result = run_of(
        "machine: toy\nthreads: 4\nduration: 300ms\nworkload: {use: critical-section, hold: 20us, think: "
        "1us}\n"
        "kernel: {use: bare, steal: 0.2, steal_time: 500us}\nlock: " +
        lock);
    return static_cast<double>(result.ops) / (300'000 / 20.0);
  };
  // One needs only its holder to be present, and the other all four threads.
  EXPECT_NEAR(kept("ttas"), 0.8, 0.05);
  EXPECT_NEAR(kept("ticket"), 0.8 * 0.8 * 0.8 * 0.8, 0.08);
}

}  // namespace
}  // namespace spinlab
