#include <gtest/gtest.h>

#include "kernel/scripted_threads.h"

namespace spinlab {
namespace {

using Kind = Trap::Kind;
using enum PreemptMode;
using enum SwitchCause;

// Thread 0 runs `victim` on CPU 0. At 5 ms, thread 1 is woken there from afar, far enough behind to preempt.
// With round_kernel's costs an IPI arrives at 5001 us and is over at 5003 us; the first tick is at 10 ms.
ScriptedThreads contest(const KernelSettings& settings, std::vector<Action> victim) {
  victim.push_back(work(second));
  return {settings, 2, {{victim, 0}, busy(0, 5 * ms)}};
}

Departure preemption(const KernelSettings& settings, const std::vector<Action>& victim) {
  return contest(settings, victim).run_until(30 * ms)[0].departures.at(0);
}

Departure preemption(PreemptMode mode, const std::vector<Action>& victim) {
  return preemption(round_kernel(SchedulerKind::cfs, mode), victim);
}

// Kernel work that starts at 4900 us and lasts `length`, its entry included.
std::vector<Action> system_call(Picoseconds length) {
  return {work(4900 * us), call(Kind::syscall, length - 1 * us)};
}

TEST(PreemptionTable, EveryModeButLazySendsAnIpiToABusyCpu) {
  for (const PreemptMode mode : {non_preemptive, voluntary, full, lazy}) {
    ScriptedThreads run = contest(round_kernel(SchedulerKind::cfs, mode), {});
    EXPECT_EQ(run.run_until(5001 * us)[0].interrupts, 0);
    EXPECT_EQ(run.run_until(5001 * us + 1)[0].interrupts, mode == lazy ? 0 : 1);
  }
}

TEST(PreemptionTable, UserCodeSwitchesAtOnceUnlessLazy) {
  for (const PreemptMode mode : {non_preemptive, voluntary, full}) {
    EXPECT_EQ(preemption(mode, {}), (Departure{5003 * us, wake_up}));
  }
}

TEST(PreemptionTable, UnderLazyUserCodeRunsOnUntilTheTick) {
  EXPECT_EQ(preemption(lazy, {}), (Departure{10003 * us, wake_up}));
}

TEST(PreemptionTable, UnderLazyALaterSystemCallOrFaultSwitchesOnItsReturn) {
  EXPECT_EQ(preemption(lazy, {work(7 * ms), call(Kind::syscall)}), (Departure{7001 * us, syscall_return}));
  EXPECT_EQ(preemption(lazy, {work(7 * ms), call(Kind::page_fault, -1)}),
            (Departure{7020 * us, fault_return}));
}

TEST(PreemptionTable, UnderLazyADeviceInterruptFlushesTheFlag) {
  KernelSettings settings = round_kernel(SchedulerKind::cfs, lazy);
  settings.device_interrupt_hz = 10'000;
  const Departure departure = preemption(settings, {});
  EXPECT_EQ(departure.cause, wake_up);
  EXPECT_GT(departure.time, 5 * ms);
  EXPECT_LT(departure.time, 6 * ms);
}

TEST(PreemptionTable, EveryModeSwitchesOnTheReturnFromAFaultOrCall) {
  for (const PreemptMode mode : {non_preemptive, voluntary, full, lazy}) {
    // Each ends at 5000.5 us, before any IPI can arrive.
    const Action before = work(4990 * us + us / 2);
    EXPECT_EQ(preemption(mode, {before, call(Kind::page_fault, 10 * us)}),
              (Departure{5000 * us + us / 2, fault_return}));
    EXPECT_EQ(preemption(mode, {before, call(Kind::syscall, 9 * us)}),
              (Departure{5000 * us + us / 2, syscall_return}));
  }
}

TEST(PreemptionTable, NonePassesMightSleepAndStopsAtCondResched) {
  EXPECT_EQ(preemption(non_preemptive, system_call(ms)), (Departure{(4900 + 400 + 2) * us, syscall_return}));
}

TEST(PreemptionTable, NoneFinishesACallThatHasNoCondResched) {
  EXPECT_EQ(preemption(non_preemptive, system_call(300 * us)).time, (4900 + 300 + 2) * us);
}

TEST(PreemptionTable, VoluntaryStopsAtMightSleep) {
  EXPECT_EQ(preemption(voluntary, system_call(ms)).time, (4900 + 4 * 30 + 2) * us);
}

TEST(PreemptionTable, VoluntaryStopsAtCondResched) {
  KernelSettings settings = round_kernel(SchedulerKind::cfs, voluntary);
  settings.might_sleep_interval = 900 * us;
  EXPECT_EQ(preemption(settings, system_call(ms)).time, (4900 + 400 + 2) * us);
}

TEST(PreemptionTable, FullStopsKernelCodeWhenTheIpiArrives) {
  EXPECT_EQ(preemption(full, system_call(ms)), (Departure{5003 * us, syscall_return}));
}

TEST(PreemptionTable, LazyPassesCondReschedAndMightSleep) {
  EXPECT_EQ(preemption(lazy, system_call(ms)), (Departure{5900 * us, syscall_return}));
}

TEST(PreemptionTable, LazyStopsKernelCodeOnceTheTickUpgradesTheFlag) {
  EXPECT_EQ(preemption(lazy, system_call(20 * ms)), (Departure{10003 * us, syscall_return}));
}

TEST(Preemption, UnderLazyAnExpiredSliceStopsUserCodeAtThatTickAndKernelCodeAtTheNext) {
  const KernelSettings settings = round_kernel(SchedulerKind::eevdf, lazy);
  ScriptedThreads in_user(settings, 1, {busy(), busy(0, us)});
  EXPECT_EQ(in_user.run_until(30 * ms)[0].departures.at(0), (Departure{10003 * us, tick}));
  ScriptedThreads in_kernel(settings, 1, {{{call(Kind::syscall, second)}}, busy(0, us)});
  EXPECT_EQ(in_kernel.run_until(30 * ms)[0].departures.at(0), (Departure{20003 * us, syscall_return}));
}

TEST(Preemption, PreemptedKernelWorkResumesWhereItStopped) {
  ScriptedThreads run(round_kernel(SchedulerKind::cfs, full), 2,
                      {{system_call(ms), 0}, {{work(100 * us)}, 0, 5 * ms}});
  // The call loses an interrupt, the other thread's work, and the switch back.
  EXPECT_EQ(run.run_until(9 * ms)[0].exit_time, (5900 + 2 + 100 + 5) * us);
}

TEST(Preemption, AnInterruptWaitsForAnOutstandingMiss) {
  EXPECT_EQ(preemption(full, {work(4990 * us), {.work = 50 * us, .stalls = true}}),
            (Departure{5042 * us, wake_up}));
}

TEST(Preemption, AnInterruptAnsweredByAnotherTrapIsStillPaidFor) {
  const Action miss_then_fault{.work = 50 * us, .trap = Trap{Kind::page_fault, -1}, .stalls = true};
  EXPECT_EQ(preemption(non_preemptive, {work(4990 * us), miss_then_fault}),
            (Departure{(5040 + 2 + 20) * us, fault_return}));
}

TEST(Preemption, UnderLazyOnlyAWakerThatSharesNoCacheSendsAnIpi) {
  const auto departure = [](int cpus_per_socket) {
    ScriptedThreads run(round_kernel(SchedulerKind::cfs, lazy), flat_machine(2, cpus_per_socket),
                        {{{futex_wait(0)}, 0}, busy(0, 100 * us), {{work(5 * ms), futex_wake(0, 1)}, 1}});
    return run.run_until(30 * ms)[1].departures.at(0).time;
  };
  EXPECT_EQ(departure(2), 10003 * us);
  EXPECT_EQ(departure(1), 5004 * us);
}

TEST(Preemption, EvenFullCannotPreemptInsideTheKernelsSpinlock) {
  EXPECT_EQ(preemption(full, {work(4900 * us), call(Kind::serial_syscall, ms)}).time, (4901 + 1000 + 2) * us);
}

KernelSettings extending(PreemptMode mode) {
  KernelSettings settings = round_kernel(SchedulerKind::cfs, mode);
  settings.slice_extension = 50 * us;
  return settings;
}

TEST(SliceExtension, LetsTheSectionFinishAndThenYields) {
  EXPECT_EQ(preemption(extending(full), {work(4990 * us), critical(work(30 * us))}),
            (Departure{(5020 + 2) * us, syscall_return}));
}

TEST(SliceExtension, IsNotGrantedOutsideASection) {
  EXPECT_EQ(preemption(extending(full), {}), (Departure{5003 * us, wake_up}));
}

TEST(SliceExtension, ExpiresAndIsNotGrantedAgain) {
  EXPECT_EQ(preemption(extending(full), {critical(work(second))}),
            (Departure{(5003 + 50 + 2) * us, wake_up}));
}

TEST(SliceExtension, EndsAtASystemCall) {
  EXPECT_EQ(preemption(extending(non_preemptive), {critical(work(5010 * us)), critical(call(Kind::syscall))}),
            (Departure{(5010 + 2 + 1) * us, syscall_return}));
}

TEST(SliceExtension, EndsAtASecondRequest) {
  ScriptedThreads run(extending(full), 2,
                      {{{critical(work(second))}, 0}, busy(0, 5 * ms), busy(0, 5020 * us)});
  EXPECT_EQ(run.run_until(6 * ms)[0].departures.at(0), (Departure{5023 * us, wake_up}));
}

TEST(SliceExtension, CoversAFaultsReturnOnlyIfTheKeySaysSo) {
  const std::vector<Action> victim{work(7 * ms), critical(call(Kind::page_fault, -1)),
                                   critical(work(9 * us))};
  KernelSettings settings = extending(lazy);
  EXPECT_EQ(preemption(settings, victim), (Departure{(7020 + 9) * us, syscall_return}));
  settings.extend_after_fault = false;
  EXPECT_EQ(preemption(settings, victim), (Departure{7020 * us, fault_return}));
}

}  // namespace
}  // namespace spinlab
