#include "experiment/summary.h"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "engine/random.h"
#include "experiment/runner.h"
#include "store/saved_form.h"

namespace spinlab {
namespace {

constexpr int slices = 48;

// A replica whose rate goes from `early` to `late` operations a slice, halfway through.
Course course(Start start, double early, double late) {
  Course result{start, (early + late) * slices / 2, 1, Sample(slices, early)};
  std::fill(result.timeline.begin() + slices / 2, result.timeline.end(), late);
  return result;
}

std::vector<Course> flat(const Sample& calm, const Sample& stampede) {
  std::vector<Course> courses;
  for (const double rate : calm) courses.push_back(course(Start::calm, rate, rate));
  for (const double rate : stampede) courses.push_back(course(Start::stampede, rate, rate));
  return courses;
}

TEST(Statistics, AnIntervalIsStudents) {
  EXPECT_DOUBLE_EQ(ci95_of({1, 2, 3, 4, 5, 6}), 2.5706 * std::sqrt(3.5 / 6));
  Sample many(21);
  std::iota(many.begin(), many.end(), 0);
  EXPECT_DOUBLE_EQ(ci95_of(many), 2.0860 * std::sqrt(38.5 / 21));
  EXPECT_TRUE(std::isnan(ci95_of({1})));
}

TEST(Regime, StartsThatDisagreeAreBistable) {
  EXPECT_EQ(judge_regime(flat({770, 775, 772}, {76, 74, 79})), Regime::bistable);
  EXPECT_EQ(judge_regime(flat({770}, {76})), Regime::bistable);
}

TEST(Regime, ACalmReplicaThatFellDoesNotHideTheOtherState) {
  EXPECT_EQ(judge_regime(flat({770, 77, 772}, {76, 74, 79})), Regime::bistable);
}

TEST(Regime, ASmallDifferenceIsSteadyHoweverCertain) {
  EXPECT_EQ(judge_regime(flat({1000, 1000, 1000}, {990, 990, 990})), Regime::steady);
  EXPECT_EQ(judge_regime(std::vector(6, course(Start::calm, 1000, 990))), Regime::steady);
}

TEST(Regime, AHandfulOfOperationsProvesNothing) {
  EXPECT_EQ(judge_regime(
                {{Start::calm, 3, 1}, {Start::calm, 3, 1}, {Start::stampede, 2, 1}, {Start::stampede, 2, 1}}),
            Regime::steady);
}

TEST(Regime, DriftIsUnsettled) {
  EXPECT_EQ(judge_regime(std::vector(6, course(Start::calm, 1000, 850))), Regime::unsettled);
  std::vector<Course> one_falls = flat({1000, 1000}, {1000, 1000, 1000});
  one_falls.push_back(course(Start::calm, 1000, 100));
  EXPECT_EQ(judge_regime(one_falls), Regime::unsettled);
}

TEST(Regime, AStampedeThatClearsWithinTheWindowIsUnsettledAndNotBistable) {
  std::vector<Course> courses = flat({1000, 1000, 1000}, {});
  courses.insert(courses.end(), 3, course(Start::stampede, 100, 1000));
  EXPECT_EQ(judge_regime(courses), Regime::unsettled);
}

TEST(Regime, NoiseIsRarelyCalledAnything) {
  Random random(1);
  int flagged = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<Course> courses = flat({0, 0, 0}, {0, 0, 0});
    for (Course& replica : courses) {
      const double level = 700 + 600 * random.fraction();
      for (double& ops : replica.timeline) replica.ops += ops = level * (0.5 + random.fraction());
    }
    if (judge_regime(courses) != Regime::steady) ++flagged;
  }
  EXPECT_LT(flagged, 50);
}

// Six replicas of one millisecond, with two locks.
class Summarising : public testing::Test {
 protected:
  Summarising() {
    auto program = std::make_shared<Program>();
    program->locks = {{"first"}, {"second"}};
    program->sources = {{"lock mine", "/home/a.yaml", 9, {"a", "b"}}};
    point.shared.program = program;
    for (int i = 0; i < 6; ++i) {
      point.replicas.push_back({i, i % 2 == 0 ? Start::calm : Start::stampede});
      RunResult& run = runs.emplace_back(
          RunResult{.window = millisecond, .ops = 1000, .requests = 3000, .ops_by_thread = {1000, 0}});
      run.cpu_time = {600 * microsecond, 400 * microsecond, 0, 0, 0, millisecond};
      run.locks = {{.spin_time = 100 * microsecond, .sleeps = 10, .holder_preemptions = {1, 1}},
                   {.spin_time = 300 * microsecond, .sleeps = 20, .holder_preemptions = {50}}};
    }
  }

  Point point;
  std::vector<RunResult> runs;
};

TEST_F(Summarising, MetricsAreTotalsOverTheReplicas) {
  const Metrics metrics = summarise(point, runs).metrics;
  EXPECT_DOUBLE_EQ(metrics.ops_per_s, 1e6);
  EXPECT_DOUBLE_EQ(metrics.simulated_s, 0.006);
  EXPECT_DOUBLE_EQ(metrics.requests_per_op, 3);
  EXPECT_DOUBLE_EQ(metrics.fairness, 0.5);
}

TEST_F(Summarising, SpinningAndSleepsCountAllLocksButPreemptionsOnlyThePrimary) {
  const Summary summary = summarise(point, runs);
  EXPECT_DOUBLE_EQ(summary.metrics.spin_share, 0.4);
  EXPECT_DOUBLE_EQ(summary.metrics.sleeps_per_op, 0.03);
  EXPECT_DOUBLE_EQ(summary.metrics.holder_preemptions_per_op, 0.002);
  EXPECT_DOUBLE_EQ(summary.locks[1].metrics.holder_preemptions_per_op, 0.05);
}

TEST_F(Summarising, ABistablePointIsNeverAveraged) {
  for (int i = 1; i < 6; i += 2) runs[i].ops = 100;
  const Metrics metrics = summarise(point, runs).metrics;
  EXPECT_DOUBLE_EQ(metrics.ops_per_s, 1e5);
  EXPECT_DOUBLE_EQ(metrics.ops_per_s_calm, 1e6);
  EXPECT_DOUBLE_EQ(metrics.requests_per_op, 30);
}

TEST_F(Summarising, ABistablePointHasTheFiguresOfItsSlowerStart) {
  for (int i = 0; i < 6; i += 2) runs[i].ops = 100;
  const Summary summary = summarise(point, runs);
  EXPECT_EQ(summary.regime, Regime::bistable);
  EXPECT_EQ(summary.slower_start(), Start::calm);
  EXPECT_DOUBLE_EQ(summary.metrics.ops_per_s, 1e5);
  EXPECT_DOUBLE_EQ(summary.metrics.ops_per_s_stampede, 1e6);
  EXPECT_DOUBLE_EQ(summary.replicas[1].metrics.ops_per_s, 1e6);
}

TEST_F(Summarising, APercentileIsALowerBoundOnlyIfCutOffWaitsCouldMoveIt) {
  const auto lower_bounds = [&](int open, Picoseconds so_far) {
    LockResult& lock = runs[0].locks[0] = {};
    for (int i = 0; i < 100; ++i) lock.waits.add(microsecond);
    for (int i = 0; i < open; ++i) {
      lock.waits.add(so_far);
      lock.cut_off.add(so_far);
    }
    std::vector<std::string> names = summarise(point, runs).lower_bounds;
    std::erase_if(names, [](const std::string& name) { return name.starts_with("locks."); });
    return names;
  };
  EXPECT_THAT(lower_bounds(20, microsecond / 2), testing::IsEmpty());
  EXPECT_THAT(lower_bounds(1, millisecond), testing::ElementsAre("wait_max_ns"));
  EXPECT_THAT(lower_bounds(2, millisecond), testing::ElementsAre("wait_p99_ns", "wait_max_ns"));
  EXPECT_THAT(lower_bounds(101, millisecond),
              testing::ElementsAre("wait_p50_ns", "wait_p99_ns", "wait_max_ns"));
}

TEST_F(Summarising, ABrokenReplicaOutranksAnEarlierPanic) {
  runs[1].status = RunStatus::panic;
  runs[4].status = RunStatus::broken;
  const Summary summary = summarise(point, runs);
  EXPECT_EQ(summary.status, RunStatus::broken);
  EXPECT_EQ(summary.failed_replica, 4);
  EXPECT_TRUE(std::isnan(summary.metrics.ops_per_s));
}

TEST_F(Summarising, AReasonNamesALineOfTheCodeAndNoFile) {
  runs[0].status = RunStatus::program_error;
  runs[0].reason = "/home/a.yaml:10: division by zero";
  const Summary summary = summarise(point, runs);
  EXPECT_EQ(summary.reason, "lock mine, code line 2: division by zero");
  EXPECT_EQ(summary.details, runs[0].reason);
}

TEST(Speedup, ItsIntervalCombinesBothPoints) {
  Summary point{.index = 1, .metrics = {200, 6}};
  compare_with_baseline(point, {.index = 0, .metrics = {100, 4}});
  EXPECT_DOUBLE_EQ(point.metrics.speedup, 2);
  EXPECT_DOUBLE_EQ(point.metrics.speedup_ci95, 0.1);
}

Experiment small(const Overrides& overrides) {
  return Experiment::from_text("{machine: toy, warmup: 20us, duration: 100us, workload.think: 100ns}",
                               overrides);
}

TEST(Runner, APointsResultDoesNotDependOnItsPlaceInTheSweep) {
  Summary swept = run_all(small({.sweeps = {"lock=mcs,tas"}}), {.jobs = 3})[1];
  swept.index = 0;
  swept.params.clear();
  EXPECT_GT(swept.metrics.ops, 0);
  EXPECT_EQ(saved_line(swept), saved_line(run_all(small({{"lock=tas"}}), {.jobs = 1})[0]));
}

TEST(Runner, AFailureToSaveStopsTheRun) {
  int handed_over = 0;
  const auto fail = [&](const Summary& /*summary*/) {
    throw std::runtime_error(std::to_string(++handed_over));
  };
  EXPECT_THROW(run_points(small({.sweeps = {"seed=1,2,3"}}), {0, 1, 2}, {.jobs = 1}, fail),
               std::runtime_error);
  EXPECT_EQ(handed_over, 1);
}

TEST(SavedForm, ASummaryReadsBackExactlyAndADamagedOneNotAtAll) {
  std::string line = saved_line(run_all(small({.sweeps = {"seed=1,2"}}))[1]);
  EXPECT_EQ(saved_line(summary_in(line)), line);
  line.pop_back();
  EXPECT_EQ(point_index_in(line), 1);
  line[line.size() / 2] ^= 1;
  EXPECT_EQ(point_index_in(line), std::nullopt);
}

}  // namespace
}  // namespace spinlab
