#include <gtest/gtest.h>

#include "kernel/kernel_keys.h"
#include "kernel/scripted_threads.h"

namespace spinlab {
namespace {

using Kind = Trap::Kind;

const KernelSettings bare = round_kernel(SchedulerKind::bare);
// An IPI, the exit from idle, and a switch.
constexpr Picoseconds remote_wake = (1 + 10 + 5) * us;

Picoseconds time_alone(const KernelSettings& settings, const std::vector<Action>& actions) {
  return ScriptedThreads(settings, 1, {{actions}}).run_until(second)[0].exit_time;
}

TEST(Bare, AThreadStartsOnTimeAndIsNeverInterrupted) {
  ScriptedThreads run(KernelSettings{}, 2, {busy(none, 123)});
  EXPECT_EQ(run.run_until(second)[0].resumes, std::vector<Picoseconds>{123});
}

TEST(Bare, UnpinnedThreadsTakeTheCpusThatPinnedOnesLeave) {
  ScriptedThreads run(bare, 3, {busy(), busy(), busy(0, ms)});
  run.run_until(2 * ms);
  EXPECT_EQ((std::vector<CpuId>{run[0].cpu, run[1].cpu, run[2].cpu}), (std::vector<CpuId>{1, 2, 0}));
}

TEST(Traps, CallsAndFaultsTakeTheirCosts) {
  EXPECT_EQ(time_alone(bare, {call(Kind::syscall, 30 * us)}), 31 * us);
  EXPECT_EQ(time_alone(bare, {call(Kind::page_fault, -1)}), 20 * us);
  EXPECT_EQ(time_alone(bare, {call(Kind::page_fault, 3 * us)}), 3 * us);
  EXPECT_EQ(time_alone(bare, {call(Kind::sched_yield)}), 1 * us);
  EXPECT_EQ(time_alone(bare, {futex_wake(8, 1)}), 1 * us);
}

TEST(Traps, ATickLengthensKernelWork) {
  EXPECT_EQ(time_alone(round_kernel(SchedulerKind::cfs), {call(Kind::syscall, 25 * ms)}),
            (25001 + 2 * 3) * us);
}

TEST(Timers, ASleepTakesItsSlackAndAWakeFromIdle) {
  KernelSettings settings = bare;
  settings.timer_slack = 50 * us;
  EXPECT_EQ(time_alone(settings, {call(Kind::sleep, ms)}), (1 + 1000 + 50 + 10 + 2 + 7 + 5) * us);
}

TEST(Timers, ATimerInterruptsTheCpuThatSetItSoEvenLazySwitchesAtOnce) {
  ScriptedThreads run(round_kernel(SchedulerKind::cfs, PreemptMode::lazy), 1,
                      {{{call(Kind::sleep, 5 * ms)}}, busy(0, 100 * us)});
  EXPECT_EQ(run.run_until(9 * ms)[1].departures.at(0),
            (Departure{(5001 + 2 + 7) * us, SwitchCause::wake_up}));
}

TEST(Timers, AnIdleCpuTakesNoTicksOrDeviceInterrupts) {
  KernelSettings settings = round_kernel(SchedulerKind::eevdf);
  settings.device_interrupt_hz = 1000;
  EXPECT_LT(ScriptedThreads(settings, 4, {{{call(Kind::sleep, 10 * second)}}}).run_until(9 * second).events(),
            10);
}

TEST(Interrupts, DevicesInterruptAtTheirRate) {
  KernelSettings settings = bare;
  settings.device_interrupt_hz = 1000;
  EXPECT_NEAR(ScriptedThreads(settings, 1, {busy()}).run_until(4 * second)[0].interrupts, 4000, 200);
}

TEST(Io, AWaitHasNoSlackAndEndsWithARemoteWakeUp) {
  KernelSettings settings = bare;
  settings.timer_slack = 50 * us;
  EXPECT_EQ(time_alone(settings, {call(Kind::wait_for_io, ms)}), 1001 * us + remote_wake);
}

TEST(Io, ItsInterruptsFallOnRandomCpus) {
  const auto bystanders_interrupts = [](int percent) {
    KernelSettings settings = bare;
    settings.io_interrupt_percent = percent;
    ScriptedThreads run(settings, 4, {busy(0), {{call(Kind::wait_for_io, 100 * us)}, 1, 0, 2000}});
    return run.run_until(second)[0].interrupts;
  };
  EXPECT_EQ(bystanders_interrupts(0), 0);
  EXPECT_NEAR(bystanders_interrupts(100), 500, 60);
}

TEST(Futexes, WakeTheLongestWaitersOnThatAddressOneAfterAnother) {
  ScriptedThreads run(bare, 5,
                      {{{work(ms), futex_wake(8, 2)}},
                       {{work(30 * us), futex_wait(8)}},
                       {{work(20 * us), futex_wait(8)}},
                       {{work(10 * us), futex_wait(8)}},
                       {{futex_wait(12)}}});
  run.run_until(second);
  EXPECT_EQ(run[0].exit_time, (1001 + 2 * 7) * us);
  EXPECT_EQ(run[1].exit_time, never);
  EXPECT_EQ(run[2].exit_time, (1001 + 7) * us + remote_wake);
  EXPECT_EQ(run[3].exit_time, 1001 * us + remote_wake);
  EXPECT_EQ(run[4].exit_time, never);
}

TEST(Futexes, TheWordIsCheckedAfterTheCallsEntry) {
  for (const Picoseconds change : {1 * us, 1 * us + 1}) {
    ScriptedThreads run(bare, 1, {{{futex_wait(0)}}});
    run.futex_words_change_at = change;
    EXPECT_EQ(run.run_until(second)[0].exit_time, change == 1 * us ? 1 * us : never);
  }
}

TEST(Futexes, AWaitThatTimesOutEndsLikeASleep) {
  KernelSettings settings = bare;
  settings.timer_slack = 50 * us;
  EXPECT_EQ(time_alone(settings, {futex_wait(8, ms)}), time_alone(settings, {call(Kind::sleep, ms)}));
}

TEST(Futexes, AWaiterThatTimedOutDoesNotUseUpAWake) {
  ScriptedThreads run(bare, 4,
                      {{{futex_wait(8)}},
                       {{work(10 * us), futex_wait(8, 100 * us)}},
                       {{work(20 * us), futex_wait(8)}},
                       {{work(ms), futex_wake(8, 2)}}});
  run.run_until(second);
  EXPECT_LT(run[1].exit_time, ms);
  EXPECT_NE(run[0].exit_time, never);
  EXPECT_NE(run[2].exit_time, never);
}

TEST(Futexes, AWakeCancelsTheTimeout) {
  ScriptedThreads run(bare, 2, {{{futex_wait(8, ms), futex_wait(8)}}, {{work(100 * us), futex_wake(8, 1)}}});
  EXPECT_EQ(run.run_until(second)[0].resumes.size(), 2);
  EXPECT_EQ(run[0].exit_time, never);
}

// Each call that follows another CPU's spends 30 us under the bucket's lock.
ScriptedThreads with_slow_futexes(const std::vector<Script>& scripts) {
  KernelSettings settings = bare;
  settings.futex_misses = 3;
  Machine machine = flat_machine(static_cast<int>(scripts.size()));
  machine.coherence.owner_response = 10 * us;
  return {settings, machine, scripts};
}

TEST(Futexes, CallsOnOneWordTakeTurnsAndPayForItsLines) {
  const Action wait = futex_wait(8);
  ScriptedThreads run = with_slow_futexes(
      {{{wait, wait}}, {{work(10 * us), wait}}, {{work(20 * us), wait}}, {{work(20 * us), futex_wait(16)}}});
  run.futex_words_change_at = 0;
  run.run_until(second);
  EXPECT_EQ(run[0].exit_time, 2 * us);
  EXPECT_EQ(run[1].exit_time, 41 * us);
  EXPECT_EQ(run[2].exit_time, 71 * us);
  EXPECT_EQ(run[3].exit_time, 21 * us);
}

TEST(Futexes, AWakerTakesTheLockOnlyIfSomebodyIsWaitingOrAboutTo) {
  const Action wake = futex_wake(8, 1);
  ScriptedThreads run = with_slow_futexes({{{futex_wait(8)}},
                                           {{work(10 * us), wake}},
                                           {{work(100 * us), futex_wait(8)}},
                                           {{work(110 * us), wake}},
                                           {{work(ms), wake}}});
  run.run_until(second);
  EXPECT_EQ(run[0].exit_time, 41 * us + remote_wake);
  EXPECT_EQ(run[2].exit_time, 161 * us + remote_wake);
  EXPECT_EQ(run[4].exit_time, 1001 * us);
}

TEST(SerialCalls, RunOneAtATimeInOrderOfArrival) {
  const Action serial = call(Kind::serial_syscall, 100 * us);
  ScriptedThreads run(bare, 3, {{{serial}}, {{work(20 * us), serial}}, {{work(10 * us), serial}}});
  run.run_until(second);
  EXPECT_EQ(run[0].exit_time, 101 * us);
  EXPECT_EQ(run[2].exit_time, 201 * us);
  EXPECT_EQ(run[1].exit_time, 301 * us);
}

TEST(Suspension, CostsExactlyItsDurationInUserOrKernelMode) {
  for (const Action& action : {work(ms), call(Kind::page_fault, ms), call(Kind::serial_syscall, 999 * us)}) {
    ScriptedThreads run(bare, 1, {{{action}}});
    run.run_until(300 * us).suspend(0, 3 * ms);
    EXPECT_EQ(run.run_until(second)[0].exit_time, 4 * ms);
    EXPECT_EQ(run[0].departures.at(0).cause, SwitchCause::scripted);
  }
}

TEST(Suspension, HoldsBackASleepersWakeUp) {
  ScriptedThreads run(bare, 1, {{{call(Kind::sleep, ms)}}});
  run.run_until(300 * us).suspend(0, 3 * ms);
  EXPECT_EQ(run.run_until(second)[0].exit_time, 3300 * us);
}

TEST(Suspension, TakesAWaitingThreadOffItsQueue) {
  ScriptedThreads run(round_kernel(SchedulerKind::eevdf), 1, {{{work(ms)}}, busy(0, us)});
  run.run_until(300 * us).suspend(1, 3 * ms);
  EXPECT_EQ(run.run_until(5 * ms)[1].resumes, std::vector<Picoseconds>{3300 * us});
}

TEST(KernelKeys, ReachTheSettings) {
  const KernelSettings settings = read_kernel(
      Node::map({{"scheduler", "eevdf"}, {"preempt", "lazy"}, {"hz", "100"}, {"slice_extension", "5us"}}));
  EXPECT_EQ(settings.scheduler, SchedulerKind::eevdf);
  EXPECT_EQ(settings.preempt, PreemptMode::lazy);
  EXPECT_EQ(settings.hz, 100);
  EXPECT_EQ(settings.slice_extension, 5 * us);
  EXPECT_EQ(settings.context_switch, KernelSettings{}.context_switch);
}

TEST(KernelKeys, RefuseAKernelThatCouldNotRunItsThreads) {
  EXPECT_THROW(read_kernel(Node::map({{"scheduler", "cfs"}})), InputError);
  EXPECT_THROW(read_kernel(Node::map({{"device_interrupt_hz", "200000"}})), InputError);
  EXPECT_NO_THROW(read_kernel(Node::map({{"device_interrupt_hz", "199999"}})));
}

}  // namespace
}  // namespace spinlab
