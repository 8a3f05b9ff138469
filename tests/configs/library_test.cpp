// The bundled seqlock and barrier, and code that files share.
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
