#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "kernel/kernel_advice.h"
#include "kernel/kernel_keys.h"
#include "kernel/scheduler.h"
#include "kernel/scripted_threads.h"

namespace spinlab {
namespace {

using Kind = Trap::Kind;

KernelSettings limited_to(double cpus, SchedulerKind scheduler = SchedulerKind::eevdf) {
  KernelSettings settings = round_kernel(scheduler);
  settings.hz = 1000;
  settings.cpu_quota = cpus;
  return settings;
}

TEST(Quota, StopsAThreadAtTheTickThatFindsItSpentUntilThePeriodEnds) {
  ScriptedThreads run(limited_to(0.2), 1, {busy()});
  EXPECT_EQ(run.run_until(110 * ms)[0].departures,
            (std::vector<Departure>{{20'003 * us, SwitchCause::throttled}}));
  EXPECT_EQ(run[0].resumes.at(20), 100 * ms + (1 + 10 + 5) * us);
}

TEST(Quota, AThrottledCpuIsToldFromAnIdleOne) {
  ScriptedThreads run(limited_to(0.2), 2, {busy(0), busy(0)});
  EXPECT_EQ(run.run_until(50 * ms).use(0), CpuUse::throttled);
  EXPECT_EQ(run.use(1), CpuUse::idle);
}

TEST(Quota, ThatCoversEveryCpuChangesNothing) {
  const auto departures = [](double cpus) {
    return ScriptedThreads(limited_to(cpus), 2, std::vector(3, busy())).run_until(second)[0].departures;
  };
  EXPECT_EQ(departures(2.2), departures(0));
}

TEST(Quota, GivesItsShareOfTimeHoweverManyCpusDrawOnIt) {
  for (const SchedulerKind scheduler : {SchedulerKind::cfs, SchedulerKind::eevdf}) {
    for (const int cpus : {3, 16, 64}) {
      KernelSettings settings = limited_to(1.5, scheduler);
      settings.hz = 250;
      ScriptedThreads run(settings, cpus, std::vector(2 * cpus, busy()));
      run.run_until(20 * second);
      Picoseconds total = 0;
      for (ThreadId thread = 0; thread < 2 * cpus; ++thread) {
        total += run[thread].user_time;
        EXPECT_GT(run[thread].user_time, 30 * second / (2 * cpus) / 3) << cpus << " CPUs";
      }
      EXPECT_NEAR(total, 30 * second, 400 * ms) << cpus << " CPUs";
    }
  }
}

TEST(Quota, AnOverrunIsPaidForInLaterPeriods) {
  KernelSettings settings = limited_to(0.04);
  settings.hz = 100;
  // It runs for 10 ms on an allowance of 4, and the next two periods bring 4 each.
  ScriptedThreads run(settings, 1, {busy()});
  EXPECT_EQ(run.run_until(250 * ms)[0].resumes.at(1), 200 * ms + (1 + 10 + 5) * us);
}

TEST(Quota, TimeThatIdleCpusGiveBackRestartsAThrottledOne) {
  // Two threads draw the whole pool and use little of it. The third finds it empty.
  ScriptedThreads run(limited_to(0.1), 3, {{{work(500 * us)}}, {{work(500 * us)}}, busy(none, us)});
  EXPECT_EQ(run.run_until(50 * ms)[2].resumes.at(0), 5500 * us + (1 + 10) * us);
}

TEST(Quota, AThreadWokenOnAThrottledCpuWaitsForTheNextPeriod) {
  ScriptedThreads run(limited_to(0.2), 1, {{{call(Kind::sleep, 50 * ms)}}, {{work(21 * ms)}}});
  EXPECT_GT(run.run_until(second)[0].exit_time, 100 * ms);
  EXPECT_LT(run[0].exit_time, 102 * ms);
}

TEST(Quota, AThrottledCpuLooksIdleToAWakeUp) {
  // With `throttle_on_return`, it does so only once its threads have left.
  for (const bool on_return : {false, true}) {
    const EventQueue clock;
    KernelSettings settings = limited_to(1);
    settings.throttle_on_return = on_return;
    Scheduler scheduler(settings, flat_machine(2),
                        {.cpus = {0, 1}, .pinned_to = {none, 0, 1}, .random = Random(1)}, clock);
    for (const ThreadId thread : {1, 2}) scheduler.wake(thread, {.cpu = 0});
    scheduler.set_throttled(1, true);
    scheduler.wake(0, {.cpu = 0, .on_cpu = true});
    EXPECT_EQ(scheduler.cpu_of(0), on_return ? 0 : 1);
  }
}

KernelSettings throttling_on_return(double cpus) {
  KernelSettings settings = limited_to(cpus);
  settings.throttle_on_return = true;
  return settings;
}

TEST(ThrottleOnReturn, LetsKernelWorkFinishAndChargesForIt) {
  // The call ends 50 ms into an allowance of 20, and its 50 ticks take 3 us each. Two periods pay the debt.
  ScriptedThreads run(throttling_on_return(0.2), 1, {{{call(Kind::syscall, 50 * ms), work(second)}}});
  EXPECT_EQ(run.run_until(199 * ms)[0].departures,
            (std::vector<Departure>{{50'151 * us, SwitchCause::throttled}}));
  EXPECT_EQ(run.use(0), CpuUse::throttled);
  EXPECT_EQ(run.run_until(201 * ms)[0].resumes.at(1), 200 * ms + (1 + 10 + 5) * us);
}

TEST(ThrottleOnReturn, SwitchesEachQueuedThreadInAndOut) {
  ScriptedThreads run(throttling_on_return(0.2), 1, std::vector(3, busy()));
  run.run_until(99 * ms);
  std::vector<Picoseconds> times;
  for (const ThreadId thread : {0, 1, 2}) {
    EXPECT_EQ(run[thread].departures.back().cause, SwitchCause::throttled);
    times.push_back(run[thread].departures.back().time);
  }
  std::ranges::sort(times);
  EXPECT_EQ(times, (std::vector<Picoseconds>{20'008 * us, 20'013 * us, 20'018 * us}));
}

TEST(ThrottleOnReturn, GivesTheSameShareOfTimeAndLosesNoThread) {
  const Script napper{{work(2 * ms), call(Kind::sleep, 100 * us)}, none, 0, 1'000'000};
  ScriptedThreads run(throttling_on_return(1.5), 4, std::vector(12, napper));
  run.run_until(5 * second);
  Picoseconds total = 0;
  for (ThreadId thread = 0; thread < 12; ++thread) {
    total += run[thread].user_time;
    EXPECT_GT(run[thread].resumes.back(), 4500 * ms);
  }
  EXPECT_NEAR(total, 7400 * ms, 150 * ms);
}

double quota_read_from(const char* text) {
  return read_kernel(Node::map({{"scheduler", "cfs"}, {"hz", "100"}, {"cpu_quota", text}})).cpu_quota;
}

TEST(QuotaKey, IsANumberOfCpusOrNoLimit) {
  EXPECT_EQ(quota_read_from("2"), 2);
  EXPECT_EQ(quota_read_from("0.5"), 0.5);
  for (const char* text : {"unlimited", "max"}) EXPECT_EQ(quota_read_from(text), 0);
  for (const char* text : {"0", "0.0", "-1", "500m", "200ms", "200000 100000", "1e-9", "nan"})
    EXPECT_THROW(quota_read_from(text), InputError) << text;
}

TEST(QuotaKey, NeedsAScheduler) {
  EXPECT_THROW(read_kernel(Node::map({{"cpu_quota", "2"}})), InputError);
}

TEST(KernelKeys, ThoseThatCanHaveNoEffectAreKnown) {
  const auto matters = [](const KernelSettings& settings, const char* key) {
    return why_key_has_no_effect(settings, key).empty();
  };
  const KernelSettings cfs = round_kernel(SchedulerKind::cfs);
  const KernelSettings lazy = round_kernel(SchedulerKind::eevdf, PreemptMode::lazy);
  for (const char* key : {"latency", "cond_resched_interval"})
    EXPECT_TRUE(matters(cfs, key) && !matters(lazy, key)) << key;
  EXPECT_TRUE(matters(lazy, "base_slice") && !matters(cfs, "base_slice"));
  EXPECT_TRUE(matters(lazy, "preempt") && !matters({}, "preempt"));
  EXPECT_TRUE(matters(limited_to(1), "cpu_period") && !matters(lazy, "cpu_period"));
  EXPECT_TRUE(matters({.steal = 0.1}, "steal_time") && !matters({}, "steal_time"));
}

TEST(KernelWarnings, AWindowMustNotCutAPeriodShort) {
  const Machine machine = flat_machine(1);
  EXPECT_EQ(kernel_warnings(limited_to(1), machine, 20 * ms).size(), 1);
  for (const Picoseconds window : {Picoseconds{0}, 200 * ms, 1050 * ms})
    EXPECT_TRUE(kernel_warnings(limited_to(1), machine, window).empty());
  EXPECT_TRUE(kernel_warnings(limited_to(0), machine, 20 * ms).empty());
}

TEST(KernelWarnings, AModeThatTheRealKernelLacksIsAWhatIf) {
  const auto warnings = [](const char* mode) {
    const Node modes = Node::list({"full", "lazy"});
    const Node map =
        Node::map({{"scheduler", "eevdf"}, {"hz", "250"}, {"preempt", mode}, {"preempt_modes", modes}});
    return kernel_warnings(read_kernel(map), flat_machine(1), ms).size();
  };
  EXPECT_EQ(warnings("none"), 1);
  EXPECT_EQ(warnings("full"), 0);
}

TEST(KernelWarnings, TheSliceExtensionIsAWhatIfOnArm) {
  Machine machine = flat_machine(1);
  machine.architecture = Architecture::arm;
  EXPECT_EQ(kernel_warnings({.slice_extension = 5 * us}, machine, ms).size(), 1);
  EXPECT_TRUE(kernel_warnings({}, machine, ms).empty());
  machine.architecture = Architecture::x86;
  EXPECT_TRUE(kernel_warnings({.slice_extension = 5 * us}, machine, ms).empty());
}

}  // namespace
}  // namespace spinlab
