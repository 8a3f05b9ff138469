#include <gtest/gtest.h>

#include <algorithm>

#include "configs/bundled.h"
#include "experiment/input/bundle.h"

namespace spinlab {
namespace {

struct LockLog : Observer {
  struct Acquisition {
    CpuId cpu;
    ThreadId thread;
  };

  std::vector<Acquisition> acquisitions;
  std::vector<std::pair<ThreadId, Picoseconds>> sleeps;
  int holders = 0;
  int most_holders = 0;

  void on_lock(CpuId cpu, ThreadId thread, LockId /*lock*/, LockEvent event, bool /*shared*/,
               Picoseconds /*time*/) override {
    if (event == LockEvent::released) --holders;
    if (event != LockEvent::acquired) return;
    acquisitions.push_back({cpu, thread});
    most_holders = std::max(most_holders, ++holders);
  }
  void on_trap(CpuId /*cpu*/, ThreadId thread, Trap::Kind kind, Picoseconds time) override {
    if (kind == Trap::Kind::sleep) sleeps.emplace_back(thread, time);
  }
};

// Random times bring out the rare orders: an empty queue, a late link, a second try.
const std::string irregular =
    "workload: {use: critical-section, hold: 60ns, think: 500ns, distribution: exponential}\n";

class EveryLock : public testing::TestWithParam<std::string> {
 protected:
  static void expect_sound(const std::string& setting) {
    const RunResult result = run_both_ways("lock: " + GetParam() + "\n" + setting);
    ASSERT_EQ(result.status, RunStatus::ok) << result.reason << "\n" << result.details;
    EXPECT_GT(result.ops, 50);
  }
};

TEST_P(EveryLock, IsSoundWithLse) {
  expect_sound(irregular + "machine: graviton4-2s\nthreads: 6\nplacement: spread\nduration: 1ms");
}

TEST_P(EveryLock, IsSoundWithExclusives) {
  expect_sound(irregular + "machine: graviton2\natomics: llsc\nthreads: 6\nduration: 1ms");
}

TEST_P(EveryLock, IsSoundOnX86UnlessItNeedsWfe) {
  const std::string setting = irregular + "machine: skylake\nduration: 1ms";
  if (!GetParam().ends_with("-wfe")) return expect_sound(setting);
  EXPECT_EQ(run_of("lock: " + GetParam() + "\n" + setting).status, RunStatus::unsupported);
}

TEST_P(EveryLock, IsSoundWhenThreadsArePreempted) {
  expect_sound(R"(
machine: toy
kernel: {use: linux-7.0, hz: 10000, base_slice: 30us}
threads: 7
duration: 4ms
workload: {use: critical-section, hold: 1us, think: 8us, distribution: exponential})");
}

TEST_P(EveryLock, LetsEveryThreadFinishOnAnArrayOfLocks) {
  const RunResult result = simulate(Experiment::from_text("lock: " + GetParam() + R"(
machine: toy
iterations: 100
workload:
  code: |
    lock outer[2], inner;
    loop() {
      int which = random(2);
      acquire(outer[which]); acquire(inner); work(random(100ns)); release(outer[which]); release(inner);
    })")
                                        .point(0)
                                        .shared);
  ASSERT_EQ(result.status, RunStatus::ok) << result.reason;
  EXPECT_EQ(result.ops, 400);
}

INSTANTIATE_TEST_SUITE_P(Bundled, EveryLock, testing::ValuesIn(bundled_names("configs/locks")),
                         [](const auto& test) { return test_name(test.param); });

TEST(FifoLocks, ServeEveryThreadEqually) {
  for (const std::string lock : {"ticket", "ticket-wfe", "ticket-sched-yield", "mcs", "clh", "qspinlock"}) {
    const RunResult result = run_of(
        "threads: 12\nduration: 1ms\nworkload: {use: critical-section, hold: 1us, think: 100ns}\nlock: " +
        lock);
    const auto [fewest, most] = std::minmax_element(result.ops_by_thread.begin(), result.ops_by_thread.end());
    EXPECT_GT(*fewest, 10) << lock;
    EXPECT_LE(*most - *fewest, 2) << lock;
  }
}

double growth_in_requests(const std::string& lock) {
  const auto requests_per_op = [&](const std::string& threads) {
    const RunResult result = run_of(
        "machine: graviton4\nduration: 1ms\nworkload: {use: critical-section, hold: 50ns, think: "
        "200ns}\nlock: " +
        lock + "\nthreads: " + threads);
    return static_cast<double>(result.requests) / static_cast<double>(result.ops);
  };
  return requests_per_op("96") / requests_per_op("12");
}

TEST(Scaling, OnlyTheQueueLockKeepsItsRequestsPerOperation) {
  EXPECT_NEAR(growth_in_requests("mcs"), 1, 0.1);
  EXPECT_GT(growth_in_requests("tas"), 4);
  EXPECT_GT(growth_in_requests("ticket"), 4);
}

// The share of hand-offs that leave the socket.
double share_across_sockets(const std::string& lock) {
  LockLog log;
  const RunSpec spec = spec_of(
      "machine: graviton4-2s\nthreads: 16\nplacement: spread\nduration: 1ms\nworkload.think: 100ns\nlock: " +
      lock);
  const RunResult result = simulate(spec, &log);
  EXPECT_GT(*std::min_element(result.ops_by_thread.begin(), result.ops_by_thread.end()), 20) << lock;
  const auto socket = [&](std::size_t i) { return spec.machine->cpus[log.acquisitions[i].cpu].socket; };
  double crossings = 0;
  for (std::size_t i = 1; i < log.acquisitions.size(); ++i) crossings += socket(i) != socket(i - 1) ? 1 : 0;
  return crossings / static_cast<double>(log.acquisitions.size());
}

TEST(Cna, KeepsTheLockOnOneSocketYetStarvesNobody) {
  EXPECT_LT(share_across_sockets("{use: cna, flush_after: 100us}"), share_across_sockets("mcs") / 10);
}

TEST(LwLock, AdmitsSharersTogether) {
  LockLog log;
  const RunResult result = run_of(R"(
machine: toy
lock: lwlock
duration: 100us
workload: {code: "lock l; loop() { acquire_shared(l); work(5us); release_shared(l); }"})",
                                  &log);
  EXPECT_EQ(log.most_holders, 4);
  EXPECT_EQ(result.locks[0].sleeps, 0);
}

TEST(LwLock, LosesNoWakeUpAmongSharersAndWriters) {
  for (const std::string exclusives : {"false", "true"}) {
    const RunResult result =
        simulate(Experiment::from_text("lock: {use: lwlock, exclusives: " + exclusives + R"(}
machine: toy
kernel: linux-7.0
threads: 9
iterations: 200
workload:
  code: |
    lock l;
    loop() {
      if (chance(0.3)) { acquire(l); work(random(2us)); release(l); }
      else { acquire_shared(l); work(random(2us)); release_shared(l); }
    })")
                     .point(0)
                     .shared);
    ASSERT_EQ(result.status, RunStatus::ok) << result.reason;
    EXPECT_EQ(result.ops, 9 * 200);
    EXPECT_GT(result.locks[0].sleeps, 20);
  }
}

TEST(Mutex, SleepsWhereTheAdaptiveOneSpins) {
  const std::string setting =
      "machine: toy\nthreads: 2\nduration: 1ms\nworkload: {use: critical-section, think: 300ns, "
      "distribution: exponential}\nlock: ";
  EXPECT_GT(run_of(setting + "mutex").locks[0].sleeps,
            2 * run_of(setting + "{use: adaptive-mutex, spin_hint: isb}").locks[0].sleeps);
}

// Thread 0 holds the lock for each of these times in turn, 20 ms apart, and thread 1 arrives 1 us into each.
std::string duel(const std::string& first_hold, const std::string& second_hold, const std::string& duration) {
  return "machine: toy\nthreads: 2\nlock: postgres-18\nwatchdog: 1000s\nduration: " + duration +
         "\nworkload:\n  params: {first: " + first_hold + ", second: " + second_hold + R"(}
  code: |
    lock l;
    meet(int time, int hold) {
      work(time + thread_id() * 1us - now());
      acquire(l);
      if (thread_id() == 0) work(hold);
      release(l);
    }
    loop() { meet(1ms, first); meet(21ms, second); work(1s); })";
}

// How many pauses thread 1 made in the second meeting before it slept.
int spin_budget_after(const std::string& first_hold) {
  struct PauseCounter : LockLog {
    const Program* program = nullptr;
    int pauses = 0;
    void on_step(const Step& step) override {
      const bool has_slept = !sleeps.empty() && sleeps.back().second > 21 * millisecond;
      if (program->code[step.pc].op == Op::hint && step.time > 21 * millisecond && !has_slept) ++pauses;
    }
  } counter;
  RunSpec spec = spec_of(duel(first_hold, "100us", "23ms"));
  spec.fast_forward = false;
  counter.program = spec.program.get();
  simulate(spec, &counter);
  return counter.pauses;
}

TEST(Postgres, SpinsPerDelayAdaptsToTheLastWait) {
  EXPECT_EQ(spin_budget_after("0ns"), 100);    // no wait
  EXPECT_EQ(spin_budget_after("1.5us"), 200);  // a wait without a sleep
  EXPECT_EQ(spin_budget_after("100us"), 99);   // a wait with one
}

TEST(Postgres, SleepsGrowFromAMillisecondToASecondAndStartAgain) {
  LockLog log;
  run_of(duel("0ns", "100s", "10s"), &log);
  constexpr Picoseconds spinning = 20 * microsecond;  // and switching
  Picoseconds last = 0;
  int restarts = 0;
  for (std::size_t i = 1; i < log.sleeps.size(); ++i) {
    const Picoseconds length = log.sleeps[i].second - log.sleeps[i - 1].second;
    if (last == 0 || length < last - spinning) {
      EXPECT_NEAR(length, millisecond, spinning);
      EXPECT_TRUE(last == 0 || last > second / 2) << last;
      ++restarts;
    } else {
      EXPECT_LE(length, std::min(2 * last, second) + spinning);
    }
    last = length;
  }
  EXPECT_GE(restarts, 3);
}

TEST(Postgres, PanicsInsteadOfSleepOneThousandAndOne) {
  LockLog log;
  const RunResult result = run_of(duel("0ns", "300s", "250s"), &log);
  EXPECT_EQ(result.status, RunStatus::panic);
  EXPECT_TRUE(result.reason.starts_with("stuck spinlock")) << result.reason;
  ASSERT_EQ(log.sleeps.size(), 1000);
  EXPECT_NEAR(log.sleeps.back().second, 139 * second, 15 * second);
}

}  // namespace
}  // namespace spinlab
