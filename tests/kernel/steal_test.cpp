#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "kernel/kernel_keys.h"
#include "kernel/scripted_threads.h"

namespace spinlab {
namespace {

KernelSettings with_steal(double share, SchedulerKind scheduler = SchedulerKind::bare) {
  KernelSettings settings = round_kernel(scheduler, PreemptMode::lazy);
  settings.steal = share;
  settings.steal_time = ms;
  return settings;
}

TEST(Steal, TakesItsShareInAbsencesOfItsMeanLength) {
  for (const SchedulerKind scheduler : {SchedulerKind::bare, SchedulerKind::eevdf}) {
    ScriptedThreads run(with_steal(0.2, scheduler), 2, {busy(0), busy(1)});
    run.run_until(20 * second);
    for (const ThreadId thread : {0, 1}) {
      EXPECT_NEAR(run[thread].user_time, 16 * second, 200 * ms);
      EXPECT_NEAR(std::ranges::count(run[thread].departures, SwitchCause::stolen, &Departure::cause), 4000,
                  200);
    }
    EXPECT_NE(run[0].departures, run[1].departures);
  }
}

TEST(Steal, StopsKernelCodeToo) {
  ScriptedThreads run(with_steal(0.5), 1, {{{call(Trap::Kind::syscall, 4 * second)}}});
  EXPECT_NEAR(run.run_until(20 * second)[0].exit_time, 8 * second, 300 * ms);
}

TEST(Steal, MakesASleeperWaitForItsCpu) {
  // Nearly every timer finds the CPU absent, for a mean of 1 ms more.
  ScriptedThreads run(with_steal(0.9), 1, {{.actions = {call(Trap::Kind::sleep, 2 * ms)}, .rounds = 1000}});
  EXPECT_NEAR(run.run_until(20 * second)[0].exit_time, 3150 * ms, 150 * ms);
}

TEST(Steal, TakesNothingFromAnIdleCpu) {
  ScriptedThreads run(with_steal(0.5), 2, {busy(0)});
  for (Picoseconds time = ms; time < 50 * ms; time += ms) ASSERT_TRUE(run.run_until(time).idle(1));
}

TEST(StealKey, IsAShareBelowOne) {
  EXPECT_EQ(read_kernel(Node::map({{"steal", "0.05"}})).steal, 0.05);
  for (const char* text : {"1", "5", "-0.1"})
    EXPECT_THROW(read_kernel(Node::map({{"steal", text}})), InputError) << text;
}

}  // namespace
}  // namespace spinlab
