#include <gtest/gtest.h>

#include "configs/bundled.h"

namespace spinlab {
namespace {

RunResult run_ok(const std::string& yaml) {
  RunResult result = run_of(yaml);
  EXPECT_EQ(result.status, RunStatus::ok) << result.reason;
  return result;
}

// By what factor throughput falls when a fifth thread is pinned to one of four CPUs.
double loss_from_one_more_thread(const std::string& kernel, const std::string& lock) {
  const auto ops = [&](const std::string& threads) {
    const std::string common =
        "cpus: 4\nplacement: compact\nduration: 400ms\nworkload.hold: 4us\nworkload.think: 2us\n";
    const RunResult result =
        run_ok(common + "kernel: " + kernel + "\nlock: " + lock + "\nthreads: " + threads);
    // The first half is left out: all is well until the fifth thread has had a turn.
    std::uint64_t total = 0;
    for (std::size_t i = result.timeline.size() / 2; i < result.timeline.size(); ++i)
      total += result.timeline[i];
    return static_cast<double>(total);
  };
  return ops("4") / ops("5");
}

TEST(Oversubscription, APinnedTicketLockLosesOverFiftyTimes) {
  EXPECT_GT(loss_from_one_more_thread("linux-6.1", "ticket"), 50);
  EXPECT_GT(loss_from_one_more_thread("linux-7.0", "ticket"), 50);
}

TEST(Oversubscription, APinnedTtasLockLosesUnderThreeTimes) {
  EXPECT_LT(loss_from_one_more_thread("linux-6.1", "ttas"), 3);
  EXPECT_LT(loss_from_one_more_thread("linux-7.0", "ttas"), 3);
}

TEST(Oversubscription, YieldingRescuesTheTicketLock) {
  EXPECT_LT(loss_from_one_more_thread("linux-7.0", "ticket-sched-yield"), 10);
}

TEST(CpuQuota, StopsHoldersWithoutBeingTakenForADeadlock) {
  const RunResult result = run_ok(
      "cpus: 4\nkernel: {use: linux-7.0, cpu_quota: 0.02, cpu_period: 1s}\nlock: ticket\nduration: 5s\n"
      "workload: {use: critical-section, hold: 20us}");
  EXPECT_GT(result.locks[0].holder_preemptions[static_cast<int>(SwitchCause::throttled)], 0);
}

}  // namespace
}  // namespace spinlab
