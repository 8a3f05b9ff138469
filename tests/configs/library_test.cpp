// The bundled seqlock, barrier and condition variable, and code that files share.
#include <gtest/gtest.h>

#include "configs/bundled.h"
#include "experiment/input/bundle.h"
#include "experiment/input/yaml.h"
#include "support/scratch_folder.h"

namespace spinlab {
namespace {

// A writer keeps two words equal, and a reader panics if it accepts them unequal.
RunResult run_seqlock(const std::string& accepts) {
  return run_both_ways(R"(
machine: toy
duration: 300us
workload:
  code: |
    lock version: seqlock;
    shared a, b;
    loop() {
      work(random(1us));
      if (thread_id() < 2) {
        acquire(version);
        store(a, load(a) + 1); work(50ns); store(b, load(b) + 1);
        release(version);
        return;
      }
      int seen = version.read_begin(), first = load(a);
      work(random(1us));
      int second = load(b);
      if ()" + accepts +
                       R"( && first != second) panic("torn");
    })");
}

TEST(Seqlock, ReadersAcceptNoTornValue) {
  const RunResult result = run_seqlock("!version.read_retry(seen)");
  ASSERT_EQ(result.status, RunStatus::ok) << result.reason;
  for (const auto ops : result.ops_by_thread) EXPECT_GT(ops, 50);
  EXPECT_EQ(run_seqlock("true").status, RunStatus::panic);
}

TEST(Barrier, LetsNoThreadRunAhead) {
  const RunResult result = run_both_ways(R"(
machine: toy
duration: 300us
workload:
  code: |
    lock all: barrier;
    shared arrivals, leaders;
    private round;
    loop() {
      work(random(1us));
      fetch_add(arrivals, 1);
      round++;
      if (all.wait() && fetch_add(leaders, 1) != round - 1) panic("not one leader in each round");
      if (load(arrivals) < round * threads) panic("through too early");
    })");
  ASSERT_EQ(result.status, RunStatus::ok) << result.reason;
  EXPECT_GT(result.ops, 200);
}

// Two producers and two consumers share a buffer of one item.
RunResult run_buffer(const std::string& lock, const std::string& wake) {
  return run_both_ways("lock: " + lock + R"(
machine: toy
kernel: linux-6.1
threads: 4
iterations: 20
workload:
  code: |
    lock guard, changed[2]: condvar;
    shared full;
    loop() {
      const takes = thread_id() % 2;
      work(random(5us));
      acquire(guard);
      while (load(full, "plain") != takes) changed[takes].wait(guard);
      store(full, !takes, "plain");
      release(guard);
      )" + wake + "}");
}

TEST(ConditionVariable, LosesNoSignal) {
  for (const char* lock : {"mutex", "ticket"}) {
    for (const char* wake : {"changed[!takes].signal();", "changed[!takes].broadcast();"}) {
      const RunResult result = run_buffer(lock, wake);
      EXPECT_EQ(result.status, RunStatus::ok) << result.reason;
      EXPECT_EQ(result.ops, 80);
    }
  }
  EXPECT_EQ(run_buffer("mutex", "").status, RunStatus::broken);
}

TEST(Futex, ComparesThirtyTwoBitsAndSaysWhyItReturned) {
  const RunResult result = run_of(R"(
machine: toy
threads: 2
iterations: 1
workload:
  code: |
    lock guard, never: condvar;
    shared word = 1 << 32;
    loop() {
      if (thread_id() == 1) {
        assert(futex_wake(word, 5) == 0);
        work(1ms);
        assert(futex_wake(word, 5) == 1);
        return;
      }
      assert(futex_wait(word, 1) == -EAGAIN);
      assert(futex_wait(word, 0, 20us) == -ETIMEDOUT);
      assert(futex_wait(word, 0, 1s) == 0);
      acquire(guard);
      assert(!never.timed_wait(guard, 20us));
      release(guard);
    })");
  EXPECT_EQ(result.status, RunStatus::ok) << result.reason;
  EXPECT_EQ(result.ops, 2);
}

TEST(FetchXor, WhoseResultIsUsedCostsWhatItsLoopDoesOnX86) {
  const auto ops = [](const std::string& update) {
    return run_of(
               "machine: xeon-8375c\nthreads: 8\nduration: 100us\nworkload: {code: 'shared w; loop() { int "
               "old; " +
               update + " assert(old >= 0); work(100ns); }'}")
        .ops;
  };
  const auto loop =
      ops(R"(old = load(w, "relaxed"); while (!compare_exchange(w, old, old ^ 1 << thread_id()));)");
  EXPECT_EQ(ops("old = fetch_xor(w, 1 << thread_id());"), loop);
  EXPECT_GT(ops("fetch_xor(w, 1 << thread_id());"), 1.5 * loop);
}

TEST(NarrowCounters, AreFastForwardedThroughTheirWraps) {
  const RunResult result = run_both_ways(R"(
machine: toy
duration: 300us
lock:
  code: |
    shared bool held;
    acquire() {
      uint8_t down = 3; int8_t up = 0; size_t tries = 0;
      while (load(held) || swap(held, true)) {
        pause();
        if (--down == 0) fence();
        if (++up < -120 || ++tries % 1000 == 0) work(7ns);
      }
    }
    release() { store(held, false); }
workload: {code: 'lock l; loop() { acquire(l); work(20us); release(l); work(1us); }'})");
  EXPECT_EQ(result.status, RunStatus::ok) << result.reason;
}

TEST(Library, AnExperimentsOwnLockOfThatNameComesFirst) {
  const RunSpec spec = spec_of(R"(
parts: {lock: {barrier: {code: "shared mine; acquire() {} release() {}"}}}
workload: {code: "lock b: barrier; loop() { work(1us); }"})");
  EXPECT_EQ(spec.program->words[0].name, "b.mine");
}

TEST(Include, TheResolvedExperimentNeedsNoOtherFile) {
  std::string resolved;
  {
    ScratchFolder folder;
    folder.write("outer.yaml",
                 R"({params: {gap: 70ns}, code: 'include "inner.yaml"; nap() { spend(gap); }'})");
    folder.write("inner.yaml", "code: 'spend(time) { work(time); }'");
    folder.write("e.yaml", R"({machine: toy, threads: 1, iterations: 10,
                               workload: {code: 'include "outer.yaml"; loop() { nap(); }'}})");
    resolved = to_yaml(Experiment::load(folder.path("e.yaml")).resolved());
  }
  EXPECT_EQ(simulate(Experiment::from_text(resolved).point(0).shared).window, 700 * nanosecond);
}

TEST(BundledCode, CompilesWithoutAWarning) {
  for (const std::string kind : {"lock", "workload"}) {
    for (const std::string& name : bundled_names("configs/" + kind + "s")) {
      const RunSpec spec = spec_of("threads: 2\n" + std::string(kind).append(": ").append(name));
      EXPECT_EQ(spec.program->warnings, std::vector<std::string>{}) << name;
    }
  }
}

}  // namespace
}  // namespace spinlab
