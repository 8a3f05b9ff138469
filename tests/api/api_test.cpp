#include <gmock/gmock.h>
#include <spinlab/spinlab.h>

#include <future>

#include "support/scratch_folder.h"

namespace spinlab {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;
using testing::Pair;
using testing::ThrowsMessage;

const std::string brief = "machine: toy\nwarmup: 20us\nduration: 200us\n";

TEST(Library, PointsHaveTheirParamsAndMetricsByName) {
  const ExperimentResult result = run_yaml(brief + "sweep: {lock: [tas, mcs]}\nbaseline: {lock: tas}",
                                           {.sets = {"threads=1"}, .sweeps = {"workload.hold=9us"}});
  ASSERT_EQ(result.points.size(), 2);
  const PointResult& point = result.points[1];
  EXPECT_THAT(point.params, ElementsAre(Pair("lock", "mcs"), Pair("workload.hold", "9000")));
  EXPECT_EQ(point.status, "ok");
  EXPECT_EQ(point.regime, "steady");
  // One thread holds for 9 us and thinks for 1 us.
  EXPECT_NEAR(point.metrics.at("ops_per_s"), 100'000, 5'000);
  EXPECT_NEAR(point.metrics.at("speedup"), 1, 0.05);
  EXPECT_NEAR(point.locks.at("guard").at("hold_mean_ns"), 9'000, 50);
  EXPECT_THAT(result.json, HasSubstr(R"({"params":{"lock":"mcs","workload.hold":9000},"status":"ok")"));
}

TEST(Library, SensitivityGivesTheRangeAndItsKeys) {
  const SensitivityResult result = run_sensitivity_yaml(
      brief + "threads: 1\nworkload: {use: critical-section, think: 0, hold: 2us, ranges: {hold: 1us..4us}}",
      {.only = {"workload.hold"}, .draws = 0});
  const SensitivityPoint& point = result.points.at(0);
  EXPECT_EQ(point.ops_per_s.nominal, point.nominal.metrics.at("ops_per_s"));
  EXPECT_NEAR(point.ops_per_s.low, 250'000, 10'000);
  EXPECT_EQ(point.keys.at(0).key, "workload.hold");
  EXPECT_FALSE(point.speedup);
  EXPECT_THAT(result.json, HasSubstr(R"("verdict":null)"));
}

TEST(Library, SearchFindsASettingOrThrowsAnError) {
  SearchOptions options{.run = {.sets = {"threads=1", "duration=2ms"}},
                        .vary = {"workload.hold=1us..50us"},
                        .match = {"ops_per_s=100k"}};
  const SearchResult result = run_search_yaml(brief, options);
  EXPECT_NEAR(std::stod(result.found.value().at("workload.hold")), 9'000, 600);
  EXPECT_NEAR(result.points.at(0).metrics.at("ops_per_s"), 100'000, 5'000);
  options.match.clear();
  EXPECT_THAT([&] { run_search("ttas", options); }, ThrowsMessage<Error>(HasSubstr("exactly one goal")));
}

TEST(Library, AMetricThatAPointLacksIsLeftOut) {
  EXPECT_THAT(run_yaml(brief).points.at(0).metrics, Not(Contains(Key("speedup"))));
}

TEST(Library, AFileRunsAsItsTextDoes) {
  ScratchFolder folder;
  EXPECT_EQ(run_experiment(folder.write("e.yaml", brief), {.jobs = 1}).json, run_yaml(brief).json);
}

TEST(Library, OneRunOfABundledExperimentCanBePickedOut) {
  const ExperimentResult result =
      run_experiment("ttas", {.sets = {"duration=100us"}, .case_name = "few-threads", .replica = 1});
  ASSERT_EQ(result.points.size(), 2);
  EXPECT_DOUBLE_EQ(result.points[0].metrics.at("simulated_s"), 100e-6);
}

TEST(Library, ABrokenLockIsAStatus) {
  const PointResult point = run_yaml(brief + "lock: {code: 'acquire() {} release() {}'}").points.at(0);
  EXPECT_EQ(point.status, "broken");
  EXPECT_THAT(point.reason, HasSubstr("guard"));
  EXPECT_THAT(point.metrics, testing::IsEmpty());
}

TEST(Library, WarningsAreReturned) {
  EXPECT_THAT(run_yaml(brief + "kernel: {use: linux-7.0, preempt: full}", {.sets = {"kernel=bare"}}).warnings,
              ElementsAre(HasSubstr("drops the overrides")));
}

TEST(Library, BadInputIsAnErrorWithItsPlace) {
  EXPECT_THAT([] { run_yaml("\nthraeds: 2"); }, ThrowsMessage<Error>(HasSubstr("experiment:2:1")));
  EXPECT_THAT([] { run_experiment("tats"); }, ThrowsMessage<Error>(HasSubstr("did you mean 'ttas'?")));
  EXPECT_THAT([] { run_yaml(brief, {.jobs = -1}); }, ThrowsMessage<Error>(HasSubstr("jobs")));
}

TEST(Library, TwoThreadsMayRunAtOnce) {
  auto other = std::async(std::launch::async, [] { return run_yaml(brief).json; });
  const std::string json = run_yaml(brief).json;
  EXPECT_EQ(other.get(), json);
}

TEST(Library, APointHasItsNotesAndTheProgramsOwnMetrics) {
  const PointResult point =
      run_yaml(R"({machine: toy, duration: 20ms, workload: {code: 'loop() { work(15ms); count("laps"); }'}})")
          .points[0];
  EXPECT_EQ(point.notes.count("short-window"), 1);
  EXPECT_EQ(point.own_metrics.at("counters.laps.total"), 24);
}

}  // namespace
}  // namespace spinlab
