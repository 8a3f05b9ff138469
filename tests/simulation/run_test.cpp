#include "simulation/run.h"

#include <gtest/gtest.h>

#include "simulation/scenario.h"

namespace spinlab {
namespace {

TEST(RunInSteps, ShowsTheWorldBetweenThem) {
  Scenario scenario{
      .workload = "shared x; loop() { if (thread_id() == 0) store(x, 7); else { work(100ns); load(x); } }",
      .threads = 2};
  scenario.spec.iterations = 1;
  const RunSpec spec = scenario.build();
  spinlab::Run run(spec);
  EXPECT_TRUE(run.advance_to(29 * nanosecond));
  EXPECT_EQ(run.now(), 29 * nanosecond);
  EXPECT_EQ(run.state(0, 0), LineState::invalid);
  EXPECT_EQ(run.read(0), 0);
  EXPECT_TRUE(run.advance_to(40 * nanosecond));
  EXPECT_EQ(run.state(0, 0), LineState::modified);
  EXPECT_EQ(run.read(0), 7);
  EXPECT_EQ(run.operations(0), 1);
  EXPECT_EQ(run.operations(1), 0);
  EXPECT_FALSE(run.advance_to(microsecond));
  EXPECT_EQ(run.finish().ops, 2);
}

TEST(RunInSteps, GivesTheResultOfAnUnbrokenRun) {
  Scenario scenario{.machine = bundled_machine("graviton2"), .threads = 8};
  scenario.spec.warmup = 10 * microsecond;
  const RunSpec spec = scenario.build();
  spinlab::Run run(spec);
  Random random(1);
  for (Picoseconds time = 0; run.advance_to(time);) time += static_cast<Picoseconds>(random.below(80'000));
  EXPECT_TRUE(run.finish() == simulate(spec));
}

}  // namespace
}  // namespace spinlab
