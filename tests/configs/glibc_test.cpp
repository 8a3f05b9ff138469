#include <gtest/gtest.h>

#include <string>

#include "configs/bundled.h"

namespace spinlab {
namespace {

// What thread 1 does while thread 0 holds the lock for 20 us.
struct Waiter : Observer {
  const Program* program = nullptr;
  int pauses = 0;
  int loads = 0;
  int adds = 0;
  int swaps = 0;

  void on_step(const Step& step) override {
    if (step.thread != 1) return;
    const Op op = program->code[step.pc].op;
    pauses += op == Op::hint ? 1 : 0;
    loads += op == Op::load ? 1 : 0;
    adds += op == Op::fetch_add ? 1 : 0;
    swaps += op == Op::swap ? 1 : 0;
  }
};

Waiter waiter_on(const std::string& machine, const std::string& lock) {
  RunSpec spec = Experiment::from_text("machine: " + machine + "\nlock: " + lock + R"(
threads: 2
iterations: 1
workload: {code: "lock l; loop() { work(thread_id() * 2us); acquire(l); work(20us); release(l); }"})")
                     .point(0)
                     .shared;
  spec.fast_forward = false;
  Waiter waiter;
  waiter.program = spec.program.get();
  EXPECT_EQ(simulate(spec, &waiter).status, RunStatus::ok);
  return waiter;
}

TEST(Glibc, SpinsWithAHintOnlyOnX86) {
  for (const char* lock : {"adaptive-mutex", "pthread-spin"}) {
    EXPECT_GT(waiter_on("skylake", lock).pauses, 0) << lock;
    EXPECT_EQ(waiter_on("graviton2", lock).pauses, 0) << lock;
  }
}

TEST(Glibc, TheAdaptiveMutexSleepsWhenItsCountReachesTheBudget) {
  EXPECT_EQ(waiter_on("skylake", "{use: adaptive-mutex, max_backoff: 1}").pauses, 9);
}

TEST(Glibc, BackingOffReadsTheLockLessOftenAndOnlyOnX86) {
  const auto reads_saved = [](const char* machine) {
    return waiter_on(machine, "{use: adaptive-mutex, max_backoff: 1}").loads -
           waiter_on(machine, "adaptive-mutex").loads;
  };
  EXPECT_GE(reads_saved("skylake"), 6);
  EXPECT_EQ(reads_saved("graviton2"), 0);
}

TEST(Glibc, TheSpinlockDecrementsOnX86AndSwapsOnArm) {
  EXPECT_EQ(waiter_on("skylake", "pthread-spin").adds, 2);
  EXPECT_EQ(waiter_on("graviton2", "pthread-spin").swaps, 1);
}

}  // namespace
}  // namespace spinlab
