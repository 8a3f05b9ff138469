#include <gtest/gtest.h>

#include "kernel/scripted_threads.h"

namespace spinlab {
namespace {

// Lazy, with a slice of 1.4 ms on two CPUs, and the first tick at 10 ms.
KernelSettings with_hrtick() {
  KernelSettings settings = round_kernel(SchedulerKind::eevdf, PreemptMode::lazy);
  settings.hrtick = true;
  return settings;
}

TEST(Hrtick, EndsASliceAtItsDeadline) {
  ScriptedThreads run(with_hrtick(), 2, {busy(0), busy(0)});
  EXPECT_EQ(run.run_until(5 * ms)[0].departures.at(0), (Departure{(1400 + 2) * us, SwitchCause::tick}));
}

TEST(Hrtick, StopsKernelCodeEvenUnderLazy) {
  ScriptedThreads run(with_hrtick(), 2, {{{call(Trap::Kind::syscall, second)}, 0}, busy(0)});
  EXPECT_EQ(run.run_until(5 * ms)[0].departures.at(0).time, (1400 + 2) * us);
}

TEST(Hrtick, NeverInterruptsAThreadThatIsAlone) {
  EXPECT_EQ(ScriptedThreads(with_hrtick(), 2, {busy(0)}).run_until(9 * ms)[0].interrupts, 0);
}

TEST(Hrtick, AWakeUpFromAfarSendsAnIpiToSetTheTimerUnlessItIsSet) {
  ScriptedThreads run(with_hrtick(), 2, {busy(0), busy(0, 100 * us), busy(0, 200 * us)});
  EXPECT_EQ(run.run_until(102 * us)[0].interrupts, 1);
  EXPECT_EQ(run.run_until(ms)[0].interrupts, 1);
}

TEST(Hrtick, IsOffOnArmWhichLacksTheGenericEntryCode) {
  Machine machine = flat_machine(2);
  machine.architecture = Architecture::arm;
  for (const bool generic_entry : {false, true}) {
    machine.generic_entry = generic_entry;
    ScriptedThreads run(with_hrtick(), machine, {busy(0), busy(0)});
    EXPECT_EQ(run.run_until(20 * ms)[0].departures.at(0).time, (generic_entry ? 1402 : 10'003) * us);
  }
}

}  // namespace
}  // namespace spinlab
