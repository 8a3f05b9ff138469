#include <gtest/gtest.h>

#include <numeric>

#include "simulation/scenario.h"

namespace spinlab {
namespace {

void expect_in(const std::string& text, const std::string& part) {
  EXPECT_NE(text.find(part), std::string::npos) << "'" << part << "' is not in: " << text;
}

RunResult expect_ending(const Scenario& scenario, RunStatus status, const std::string& reason) {
  RunResult result = scenario.run();
  EXPECT_EQ(result.status, status);
  expect_in(result.reason, reason);
  return result;
}

Picoseconds time_in(const RunResult& result, Activity activity) {
  return result.cpu_time[static_cast<int>(activity)];
}

TEST(BrokenLocks, TwoHoldersAreBothNamed) {
  const RunResult result = expect_ending(
      {.lock =
           "shared w; acquire() { while (load(w) != 0) pause(); store(w, 1); } release() { store(w, 0); }"},
      RunStatus::broken, "two holders");
  EXPECT_NE(result.details.find("holds 'guard'"), result.details.rfind("holds 'guard'"));
  expect_in(result.details, "sets guard.w to 1");
}

TEST(BrokenLocks, AThreadThatHasYetToRunIsNotPlacedInTheCode) {
  const Scenario scenario{.lock = "acquire() {} release() {}",
                          .spec = {.warmup = millisecond, .duration = 1}};
  expect_in(expect_ending(scenario, RunStatus::broken, "two holders").details, "thread 3: not started");
}

TEST(BrokenLocks, ALockThatIsNeverFreedIsADeadlockEvenInAShortWindow) {
  const RunResult result = expect_ending(
      {.lock = "shared w; acquire() { while (swap(w, 1) != 0) while (load(w)) pause(); } release() {}"},
      RunStatus::broken, "deadlock");
  expect_in(result.details, "thread 3: waits for 'guard'");
  expect_in(result.details, "lock:1");
}

TEST(BrokenLocks, ALongThinkThatIsOverDoesNotExcuseADeadlock) {
  expect_ending(
      {.workload = "lock guard; loop() { acquire(guard); release(guard); work(7ms); }",
       .lock = "shared w; acquire() { while (swap(w, 1) != 0) while (load(w)) pause(); } release() {}",
       .spec = {.duration = 20 * millisecond}},
      RunStatus::broken, "deadlock");
}

TEST(BrokenLocks, WaitingForAThreadThatHasYetToStartIsNoDeadlock) {
  const Scenario scenario{.workload = R"(shared turn;
        loop() { while (load(turn) != thread_id()) pause(); store(turn, 1 - thread_id()); work(10us); })",
                          .threads = 2,
                          .spec = {.warmup = 200 * millisecond, .duration = microsecond}};
  EXPECT_EQ(scenario.run().status, RunStatus::ok);
}

TEST(Atomics, ACasOnPartOfAWordComparesOnlyThatPart) {
  for (const bool llsc : {false, true}) {
    const Scenario scenario{.workload = R"(shared w;
        loop() { store(w, 0xffffffff); cas(u32(w, 0), -1, 5); if (load(w) != 5) panic("no store"); })",
                            .threads = 1,
                            .llsc = llsc};
    EXPECT_EQ(scenario.run().status, RunStatus::ok) << llsc;
  }
}

TEST(BrokenLocks, TwoThreadsInACycleAreFoundWhileOthersGoOn) {
  const RunResult result = expect_ending({.workload = R"(lock a; lock b; loop() {
      if (thread_id() == 0) { acquire(a); work(1us); acquire(b); release(b); release(a); }
      if (thread_id() == 1) { acquire(b); work(1us); acquire(a); release(a); release(b); }
      work(5us); })"},
                                         RunStatus::broken, "deadlock");
  EXPECT_GT(result.ops, 0);
  expect_in(result.details, "thread 0: holds 'a'");
  expect_in(result.details, "thread 1: holds 'b'");
}

TEST(BrokenLocks, ExclusivesThatKeepLosingTheLineAreALivelockUntilItIsHeldLongEnough) {
  Scenario scenario{.lock = R"(shared w;
      acquire() { while (true) { int seen = load_exclusive(w); work(40ns); if (!seen && store_exclusive(w, 1)) break; } }
      release() { store(w, 0); })"};
  scenario.spec.watchdog = millisecond;
  expect_ending(scenario, RunStatus::broken, "livelock");
  scenario.machine.coherence.exclusive_hold = 50 * nanosecond;
  EXPECT_EQ(scenario.run().status, RunStatus::ok);
}

TEST(BrokenLocks, ASpinnerCannotStarveTheHolderOnItsOwnCore) {
  Scenario scenario{.lock = "shared w; acquire() { while (swap(w, 1) != 0) {} } release() { store(w, 0); }"};
  scenario.machine.cpus[1].core = 0;
  // Each tenure is over before its first swap is.
  scenario.machine.core_types[0].costs.swap = 30 * nanosecond;
  scenario.spec.watchdog = 20 * microsecond;
  EXPECT_EQ(scenario.run().status, RunStatus::ok);
}

TEST(BrokenLocks, ALongHoldIsNoDeadlockAndItsWaitsAreCutOff) {
  Scenario scenario{.workload = "lock guard; loop() { acquire(guard); work(1s); release(guard); }"};
  scenario.spec.duration = 200 * millisecond;
  const RunResult result = scenario.run();
  EXPECT_EQ(result.status, RunStatus::ok);
  EXPECT_EQ(result.locks[0].cut_off_waits, 3);
  EXPECT_EQ(result.locks[0].waits.max(), 200 * millisecond);
}

TEST(ProgramErrors, NameTheirSourceLine) {
  for (const auto& [statement, cause] : {std::pair{"work(1us / load(x[0]));", "division by zero"},
                                         {"load(x[thread_id() + 2]);", "index 2 is outside"},
                                         {"while (thread_id() >= 0) {}", "without any time passing"},
                                         {"release(guard);", "does not hold"},
                                         {"work((load(x[0]) - 1) * 1ns);", "negative"},
                                         {"random(load(x[0]));", "positive bound"}}) {
    const Scenario scenario{.workload =
                                std::string("lock guard; shared x[2];\nloop() {\n") + statement + "\n}"};
    expect_in(expect_ending(scenario, RunStatus::program_error, cause).reason, "workload:3");
  }
}

TEST(Statuses, AProgramCanGiveUp) {
  expect_ending({.workload = R"(loop() { work(1us); panic("stuck"); })"}, RunStatus::panic, "stuck");
}

TEST(Statuses, AnInstructionThatTheMachineLacksIsUnsupported) {
  Scenario scenario;
  scenario.machine.core_types[0].costs.isb = 0;
  expect_ending(scenario, RunStatus::unsupported, "no ISB");
}

TEST(Metrics, AnUncontendedLockHasItsInstructionsCosts) {
  Scenario scenario{.threads = 1, .spec = {.warmup = microsecond, .duration = 408 * microsecond}};
  const RunResult result = scenario.run();
  EXPECT_EQ(result.ops, 1000);  // each is a swap, a load, two stores and 400 ns of work
  EXPECT_EQ(result.requests, 0);
  EXPECT_EQ(result.op_latency.mean(), 408 * nanosecond);
  EXPECT_EQ(result.locks[0].waits.max(), 5 * nanosecond);
  EXPECT_EQ(result.locks[0].hold_time, 102 * microsecond);
  EXPECT_EQ(time_in(result, Activity::spin_on_running), 5 * microsecond);
  EXPECT_EQ(time_in(result, Activity::idle), 3 * result.window);
  EXPECT_EQ(std::accumulate(result.timeline.begin(), result.timeline.end(), std::uint64_t{0}), 1000);
}

TEST(Metrics, ActivitiesAddUpToAllCpuTimeAndInstructionsToUserTime) {
  Scenario scenario{.threads = 9, .spec = {.warmup = 3 * millisecond, .duration = 20 * millisecond}};
  scenario.spec.kernel = bundled_kernel("linux-7.0");
  const RunResult result = scenario.run();
  EXPECT_EQ(std::accumulate(result.cpu_time.begin(), result.cpu_time.end(), Picoseconds{0}),
            4 * result.window);
  EXPECT_EQ(std::accumulate(result.instruction_time.begin(), result.instruction_time.end(), Picoseconds{0}),
            4 * result.window - time_in(result, Activity::kernel) - time_in(result, Activity::idle));
  EXPECT_GT(time_in(result, Activity::kernel), 0);
  EXPECT_GT(time_in(result, Activity::line_wait), 0);
}

TEST(Script, PreemptingTheHolderMakesTheOthersSpinForThatLong) {
  Scenario scenario;
  scenario.spec.events = {{.at = 20 * microsecond, .duration = 50 * microsecond}};
  const RunResult result = scenario.run();
  EXPECT_EQ(result.locks[0].holder_preemptions[static_cast<int>(SwitchCause::scripted)], 1);
  EXPECT_NEAR(time_in(result, Activity::spin_on_preempted), 3 * 50 * microsecond, microsecond);
}

TEST(Script, AStampedeStallsTheFirstHolderUntilAllWait) {
  struct Waiters : Observer {
    int waiting = 0;
    int at_first_release = -1;
    void on_lock(CpuId, ThreadId, LockId, LockEvent event, bool, Picoseconds) override {
      waiting += event == LockEvent::wait_begins ? 1 : event == LockEvent::acquired ? -1 : 0;
      if (event == LockEvent::released && at_first_release < 0) at_first_release = waiting;
    }
  };
  Scenario scenario{.workload = "lock a; loop() { work(thread_id() * 5us + 1us); acquire(a); release(a); }"};
  scenario.spec.warmup = 100 * microsecond;
  for (const auto& [start, waiting] : {std::pair{Start::calm, 0}, {Start::stampede, 3}}) {
    Waiters waiters;
    scenario.spec.start = start;
    scenario.run(&waiters);
    EXPECT_EQ(waiters.at_first_release, waiting);
  }
}

TEST(Runs, IterationsEndWhenTheLastThreadDoes) {
  const RunResult result =
      Scenario{.workload = "loop() { work(thread_id() * 1us + 1us); }", .spec = {.iterations = 50}}.run();
  EXPECT_EQ(result.ops, 200);
  EXPECT_EQ(result.window, 200 * microsecond);
  EXPECT_EQ(std::accumulate(result.timeline.begin(), result.timeline.end(), std::uint64_t{0}), 200);
}

TEST(Runs, DependOnTheSeedAndReplicaButNotOnAnObserver) {
  Scenario scenario{.machine = bundled_machine("graviton2"), .threads = 8};
  Observer observer;
  const RunResult first = scenario.run();
  EXPECT_TRUE(scenario.run(&observer) == first);
  scenario.spec.replica = 1;
  EXPECT_FALSE(scenario.run() == first);
}

}  // namespace
}  // namespace spinlab
