#include <gmock/gmock.h>

#include <cmath>

#include "experiment/metric_names.h"
#include "experiment/runner.h"
#include "store/saved_form.h"

namespace spinlab {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Summary run_on_toy(const std::string& keys, int jobs = 1) {
  return run_all(Experiment::from_text("machine: toy\n" + keys), {.jobs = jobs})[0];
}

std::vector<std::string> kinds_of(const Summary& point) {
  std::vector<std::string> kinds;
  kinds.reserve(point.notes.size());
  for (const PointNote& note : point.notes) kinds.push_back(note.kind);
  return kinds;
}

Summary with_period(const std::string& period, const std::string& keys = "") {
  return run_on_toy("workload: {code: 'loop() { work(" + period + "); }'}\n" + keys);
}

TEST(Notes, AShortWindowHasOneAndItsIntervalHoldsTheTrueRate) {
  for (const int microseconds : {1100, 3000, 7000, 15000}) {
    const Summary point = with_period(std::to_string(microseconds) + "us", "duration: 20ms");
    EXPECT_THAT(kinds_of(point), ElementsAre("short-window")) << microseconds;
    EXPECT_EQ(point.regime, microseconds > 2000 ? Regime::unsettled : Regime::steady);
    EXPECT_NEAR(point.metrics.ops_per_s, 4e6 / microseconds, point.metrics.ops_per_s_ci95);
  }
}

TEST(Notes, ALongerWindowMendsIt) {
  const Summary point = with_period("15ms", "duration: 2s");
  EXPECT_THAT(point.notes, IsEmpty());
  EXPECT_NEAR(point.metrics.ops_per_s, 266.7, 2);
  EXPECT_THAT(with_period("15ms", "iterations: 1").notes, IsEmpty());
}

TEST(Notes, ARateThatNoOperationShowsIsUnknown) {
  const Summary point = with_period("50ms", "duration: 20ms");
  EXPECT_EQ(point.metrics.ops, 0);
  EXPECT_THAT(kinds_of(point), ElementsAre("no-operations"));
  for (const double rate : {point.metrics.ops_per_s, point.metrics.ops_per_s_ci95,
                            point.metrics.ops_per_s_calm, point.replicas[0].metrics.ops_per_s})
    EXPECT_TRUE(std::isnan(rate));
}

TEST(Window, GrowsUntilItMeasuresTheRateWithinOnePercent) {
  for (const int microseconds : {450, 1100, 7000, 30'000, 900'000}) {
    const Summary point = with_period(std::to_string(microseconds) + "us");
    EXPECT_THAT(point.notes, IsEmpty()) << microseconds;
    EXPECT_EQ(point.regime, Regime::steady) << microseconds;
    EXPECT_NEAR(point.metrics.ops_per_s * microseconds / 4e6, 1, 0.01) << microseconds;
  }
  EXPECT_DOUBLE_EQ(with_period("10us").metrics.window_s, 0.02);
}

TEST(Window, GrowsOnlyToItsLimit) {
  const Summary point = with_period("1000s");
  EXPECT_THAT(kinds_of(point), ElementsAre("no-operations"));
  EXPECT_THAT(point.metrics.window_s, testing::AllOf(testing::Gt(50), testing::Le(100)));
  EXPECT_DOUBLE_EQ(with_period("30ms", "duration: 50ms\nmax_duration: 200ms").metrics.window_s, 0.2);
}

TEST(Window, GrowsAlikeForAnyJobsAndFromTheResolvedFile) {
  const std::string slow = "workload: {code: 'loop() { work(random(9ms) + 1ns); }'}\n";
  const Summary alone = run_on_toy(slow);
  ASSERT_GT(alone.metrics.window_s, 0.02);
  EXPECT_EQ(saved_line(run_on_toy(slow, 7)), saved_line(alone));
  for (const char* cases : {"", "cases: {free: {}, fixed: {duration: 20ms}}"}) {
    const Node resolved = Experiment::from_text("machine: toy\n" + slow + cases).resolved();
    const std::vector<Summary> again = run_all(Experiment::from_node(resolved), {.jobs = 1});
    EXPECT_EQ(again[0].metrics.ops, alone.metrics.ops) << cases;
    EXPECT_DOUBLE_EQ(again.back().metrics.window_s, again.size() == 1 ? alone.metrics.window_s : 0.02);
    EXPECT_EQ(Experiment::from_node(resolved, {{"duration=5ms"}}).point(0).max_duration, 0);
  }
}

TEST(Window, GrowsForARareRole) {
  const Summary point = run_on_toy(R"(
workload:
  code: 'loop() { if (thread_id() == 0) { take_role("writer"); work(25ms); } else work(100us); }'
)");
  EXPECT_THAT(point.notes, IsEmpty());
  EXPECT_NEAR(metric_named(point, "roles.writer.ops_per_s"), 40, 1.4);
}

const std::string throttled = "kernel: linux-7.0\nkernel.cpu_quota: 1\nreplicas: 2\n";

TEST(Window, CoversWholePeriodsOfAQuota) {
  const Summary point = with_period("1ms", throttled + "kernel.cpu_period: 300ms");
  EXPECT_DOUBLE_EQ(point.metrics.window_s, 2.1);
  EXPECT_NEAR(point.metrics.ops_per_s, 1000, 20);
}

TEST(Window, AQuotasPeriodsAreNotDrift) {
  for (const int periods : {1, 2, 4, 5, 6, 7, 11}) {
    const Summary point =
        with_period("200us", throttled + "duration: " + std::to_string(100 * periods) + "ms");
    EXPECT_EQ(point.regime, Regime::steady) << periods;
    EXPECT_THAT(point.notes, IsEmpty()) << periods;
  }
  EXPECT_EQ(with_period("200us + now() / 4000", throttled).regime, Regime::unsettled);
}

TEST(Notes, FewOperationsThatALockSpacesOutAreNoShortWindow) {
  const Summary point = run_on_toy("lock: ticket\nworkload.hold: 10us\nwarmup: 100us\nduration: 1ms");
  EXPECT_LT(point.metrics.ops, 30 * 4 * 6);
  EXPECT_THAT(point.notes, IsEmpty());
}

TEST(Notes, AStarvedThreadHasOneAndIsNotBroken) {
  // Thread 0 gives way for as long as any other thread wants the lock.
  const Summary point = run_on_toy(R"(
threads: 3
warmup: 20us
duration: 300us
workload: {use: critical-section, hold: 2us, think: 0}
lock:
  code: |
    shared next;
    shared serving;
    acquire() {
      while (thread_id() == 0 && load(serving) != load(next)) pause();
      int ticket = fetch_add(next, 1);
      while (load(serving) != ticket) pause();
    }
    release() { store(serving, load(serving) + 1); }
)");
  ASSERT_EQ(point.status, RunStatus::ok) << point.reason;
  ASSERT_THAT(kinds_of(point), Contains("starved"));
  EXPECT_THAT(point.notes[0].text, HasSubstr("up to 1 of the 3 threads"));
  EXPECT_TRUE(point.is_lower_bound("wait_max_ns"));
}

TEST(OwnMetrics, RolesCountersAndTimersHaveTheirOwnFigures) {
  const Summary point = run_on_toy(R"(
warmup: 100us
duration: 1ms
workload:
  code: |
    loop() {
      if (thread_id() == 0) { take_role("writer"); work(100us); count("writes", 3); record_time("lag", 7us); }
      else { take_role("reader"); work(1us); }
    }
)");
  EXPECT_NEAR(metric_named(point, "roles.reader.ops_per_s"), 3e6, 3e4);
  EXPECT_EQ(metric_named(point, "roles.reader.threads"), 3);
  EXPECT_EQ(metric_named(point, "roles.writer.ops"), 60);
  EXPECT_NEAR(metric_named(point, "roles.writer.op_latency_mean_ns"), 1e5, 100);
  EXPECT_EQ(metric_named(point, "counters.writes.total"), 180);
  EXPECT_DOUBLE_EQ(metric_named(point, "counters.writes.per_op"), 180 / point.metrics.ops);
  EXPECT_EQ(metric_named(point, "timers.lag.p99_ns"), 7000);
  EXPECT_THAT(kinds_of(point), ElementsAre("rare-role"));
  EXPECT_EQ(saved_line(summary_in(saved_line(point))), saved_line(point));
}

const std::string noisy =
    "workload: {code: 'loop() { work(random(4us) + 1ns); }'}\nwarmup: 10us\nduration: 200us\n";

double interval_of(const Summary& point) {
  return point.metrics.ops_per_s_ci95 / point.metrics.ops_per_s;
}

TEST(Precision, ReplicasAreAddedOnlyUntilTheIntervalIsThatTight) {
  const Summary point = run_on_toy(noisy + "precision: 1%");
  const std::size_t count = point.replicas.size();
  ASSERT_GT(count, 6);
  EXPECT_LE(interval_of(point), 0.01);
  EXPECT_GT(interval_of(run_on_toy(noisy + "replicas: " + std::to_string(count - 2))), 0.01);
  EXPECT_EQ(run_on_toy(noisy + "replicas: " + std::to_string(count)).metrics.ops, point.metrics.ops);
  EXPECT_EQ(run_on_toy(noisy + "precision: 0.5").replicas.size(), 4);
}

TEST(Precision, JobsDoNotChangeAByte) {
  const std::string alone = saved_line(run_on_toy(noisy + "precision: 1%"));
  for (const int jobs : {2, 7, 32}) EXPECT_EQ(saved_line(run_on_toy(noisy + "precision: 1%", jobs)), alone);
}

TEST(Precision, ReplicasIsTheMostAndAMissHasANote) {
  const Summary point = run_on_toy(noisy + "precision: 0.01%\nreplicas: 7");
  EXPECT_EQ(point.replicas.size(), 7);
  EXPECT_THAT(kinds_of(point), ElementsAre("imprecise"));
}

TEST(Precision, ReplicasAreNotSpentOnAWindowThatIsTooShort) {
  EXPECT_EQ(with_period("15ms", "precision: 1%\nduration: 20ms").replicas.size(), 4);
}

TEST(Precision, IsReachedThoughEveryReplicaMiscountsAlike) {
  const Summary point = with_period("3ms", "precision: 0.1%");
  EXPECT_NEAR(point.metrics.ops_per_s, 4000.0 / 3, 4.0 / 3);
  EXPECT_LE(interval_of(point), 0.001);
  EXPECT_THAT(point.notes, IsEmpty());
}

TEST(Precision, AMissIsNotedWhateverItsCause) {
  for (const char* keys : {"duration: 20ms", "duration: 200ms", "duration: 1ms", "replicas: 1"})
    EXPECT_THAT(kinds_of(with_period("3ms", std::string("precision: 0.1%\n") + keys)), Contains("imprecise"))
        << keys;
}

}  // namespace
}  // namespace spinlab
