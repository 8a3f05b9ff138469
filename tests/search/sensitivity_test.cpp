#include "commands/sensitivity/sensitivity.h"

#include <gmock/gmock.h>

#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

// The baseline takes `old` for each pass. The other point takes `first` and `second`, and both take `shared`.
std::string race(const std::string& ranges, const std::string& more = "baseline: {workload.is_new: false}") {
  return R"(
machine: toy
threads: 1
iterations: 4
replicas: 2
sweep: {workload.is_new: [false, true]}
workload:
  params: {is_new: false, old: 1000ns, first: 400ns, second: 400ns, shared: 0ns}
  ranges: {)" +
         ranges + R"(}
  code: |
    require(first < 5us, "too long");
    loop() {
      if (second > 5us) panic("stuck");
      work(shared + (is_new ? first + second : old));
    }
)" + more;
}

std::vector<PointSensitivity> analysed(const std::string& yaml,
                                       const SensitivityRequest& request = {.only = {"workload"}}) {
  const SensitivityPlan plan(Experiment::from_text(yaml), request);
  SavedRuns saved = SavedRuns::temporary();
  saved.run_missing(plan.runs(), {.jobs = 1});
  return sensitivity_of(plan, saved);
}

auto is_key(const std::string& name) {
  return Field(&KeyEffect::key, name);
}

TEST(Sensitivity, AResultThatOneKeyReversesIsFragile) {
  const PointSensitivity point = analysed(race("first: 200ns..1600ns, second: 380ns..420ns"))[1];
  EXPECT_EQ(point.verdict(), "fragile");
  EXPECT_NEAR(point.speedup->nominal, 1000.0 / 800, 0.01);
  EXPECT_NEAR(point.speedup->low, 1000.0 / 2020, 0.01);
  EXPECT_NEAR(point.speedup->high, 1000.0 / 580, 0.02);
  ASSERT_THAT(point.keys, ElementsAre(is_key("workload.first"), is_key("workload.second")));
  EXPECT_NEAR(point.keys[0].answer.low, 0.5, 0.01);
  EXPECT_EQ(point.keys[0].low_at, "1600ns");
  EXPECT_TRUE(point.keys[0].reverses);
  EXPECT_FALSE(point.keys[1].reverses);
}

TEST(Sensitivity, AResultThatOnlyTwoKeysTogetherReverseIsFragile) {
  const std::string yaml = race("first: 300ns..580ns, second: 300ns..580ns");
  const PointSensitivity point = analysed(yaml)[1];
  EXPECT_EQ(point.verdict(), "fragile");
  EXPECT_THAT(point.keys, testing::Each(Field(&KeyEffect::reverses, false)));
  EXPECT_TRUE(point.winners.baseline);
  EXPECT_FALSE(analysed(yaml, {.draws = 0, .only = {"workload"}})[1].winners.baseline);
}

TEST(Sensitivity, APointAndItsBaselineGetTheSameDraw) {
  // Were they drawn apart, 4 us on one side and nothing on the other would reverse it.
  const PointSensitivity point = analysed(race("shared: 0..4us"))[1];
  EXPECT_EQ(point.verdict(), "holds");
  EXPECT_NEAR(point.speedup->low, 5000.0 / 4800, 0.005);
  EXPECT_NEAR(point.ops_per_s.low, 1e9 / 4800, 2e3);
}

TEST(Sensitivity, AWinThatMayBeATieDoesNotHold) {
  const PointSensitivity point = analysed(race("first: 400ns..620ns"))[1];
  EXPECT_EQ(point.verdict(), "fragile");
  EXPECT_TRUE(point.winners.point && point.winners.tie && !point.winners.baseline);
  EXPECT_FALSE(point.keys[0].reverses);
}

TEST(Sensitivity, ARangeNoWiderThanATieHoldsAcrossItsMargin) {
  Winners winners;
  for (const double speedup : {1.01, 1.05}) winners.include(speedup);
  EXPECT_FALSE(winners.is_fragile());
  winners.include(1.1);
  EXPECT_TRUE(winners.is_fragile());
}

std::vector<PointSensitivity> slow_holds(const std::string& keys) {
  return analysed(
      "machine: toy\nreplicas: 2\nsweep: {lock: [mutex, futex-mutex]}\nbaseline: {lock: mutex}\n" + keys,
      {.draws = 0, .only = {"workload"}});
}

TEST(Sensitivity, AWindowThatMeasuresTooLittleGivesNoVerdict) {
  const std::string slow = "workload: {use: critical-section, hold: 7ms, ranges: {hold: 7ms..8ms}}\n";
  const PointSensitivity point = slow_holds(slow + "duration: 20ms")[1];
  EXPECT_EQ(point.verdict(), "");
  EXPECT_THAT(point.doubt, HasSubstr("too short"));
  EXPECT_NEAR(slow_holds(slow)[1].ops_per_s.nominal, 1000.0 / 7, 2);
}

TEST(Sensitivity, AVariationThatMeasuresNothingIsNoRateOfZero) {
  const PointSensitivity point = slow_holds(
      "workload: {use: critical-section, think: 100us, ranges: {think: 100us..1s}}\nduration: 20ms")[1];
  EXPECT_EQ(point.unsound, 1);
  EXPECT_EQ(point.ops_per_s.low, point.ops_per_s.nominal);
  EXPECT_EQ(point.verdict(), "");
}

TEST(Sensitivity, WithoutABaselineItRanksKeysByTheRate) {
  const std::vector<PointSensitivity> points = analysed(race("first: 0.5x..2x, old: [900ns, 1100ns]", ""));
  EXPECT_EQ(points[0].verdict(), "");
  EXPECT_FALSE(points[0].speedup);
  EXPECT_THAT(points[0].keys, ElementsAre(is_key("workload.old")));
  ASSERT_THAT(points[1].keys, ElementsAre(is_key("workload.first")));
  EXPECT_NEAR(points[1].keys[0].answer.high, 1e9 / 600, 2e4);
}

TEST(Sensitivity, BadInputIsLeftOutAndAFailureIsARateOfNothing) {
  const PointSensitivity refused = analysed(race("first: [300ns, 9us]"))[1];
  EXPECT_THAT(refused.why_left_out, HasSubstr("too long"));
  EXPECT_EQ(refused.verdict(), "holds");

  const PointSensitivity failed = analysed(race("second: [9us]"))[1];
  EXPECT_THAT(failed.why_failed, HasSubstr("stuck"));
  EXPECT_EQ(failed.ops_per_s.low, 0);
}

TEST(Sensitivity, MovesTheKernelsKeysOnlyWhereTheyCanMatter) {
  const SensitivityPlan plan(
      Experiment::from_text("machine: toy\nsweep: {lock: [tas, mutex], kernel: [bare, linux-6.1]}"), {});
  EXPECT_EQ(plan.key_of(0, "kernel.syscall"), nullptr);
  for (const std::size_t point : {1, 2, 3}) EXPECT_NE(plan.key_of(point, "kernel.syscall"), nullptr);
}

TEST(Sensitivity, ShardsShareOutEveryRunOnce) {
  const SensitivityPlan plan(Experiment::from_text(race("first: 0.5x..2x, old: 0.5x..2x")),
                             {.only = {"workload"}});
  std::vector<std::string> whole;
  std::vector<std::string> sharded;
  for (const PlannedRun& run : plan.runs()) whole.push_back(run.digest);
  for (std::size_t shard = 0; shard < 3; ++shard) {
    for (const PlannedRun& run : plan.runs({shard, 3})) sharded.push_back(run.digest);
  }
  EXPECT_THAT(sharded, testing::UnorderedElementsAreArray(whole));
}

TEST(Sensitivity, RefusesAMisspeltWordOrGroup) {
  EXPECT_THAT(refusal([] { analysed(race("", "machine.ranges.coherence.arbitration: [randon]"), {}); }),
              HasSubstr("did you mean 'random'"));
  EXPECT_THAT(refusal([] { analysed(race(""), {.only = {"machin"}}); }), HasSubstr("--only machin"));
}

}  // namespace
}  // namespace spinlab
