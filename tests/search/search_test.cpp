#include <gmock/gmock.h>

#include <algorithm>

#include "search/problems.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const std::vector<std::string> a_and_b{"workload.a=8..1024", "workload.b=8..1024"};
// Two values to each doubling.
const std::string grid = "8,11,16,23,32,45,64,91,128,181,256,362,512,724,1024";

class KnownAnswer : public testing::TestWithParam<const char*> {};

TEST_P(KnownAnswer, IsWithinThreePercentOfAFullSweepForAFifthOfItsRuns) {
  const std::string yaml = timed_loop(GetParam());
  const std::vector<Summary> sweep = run_all(
      Experiment::from_text(yaml, {.sweeps = {"workload.a=" + grid, "workload.b=" + grid}}), {.jobs = 1});
  const auto rate = [](const Summary& point) { return point.metrics.ops_per_s; };
  const Searched searched(yaml, {.vary = a_and_b, .maximize = "ops_per_s"});
  EXPECT_GE(searched.metrics().ops_per_s, 0.97 * rate(std::ranges::max(sweep, {}, rate)));
  EXPECT_LE(5 * searched.trials.runs_used(), sweep.size());
}

INSTANTIATE_TEST_SUITE_P(
    Search, KnownAnswer,
    testing::Values(
        // Too little costs as much as too much, as with a backoff.
        "1000 + 4000 / a + 5 * a + 90000 / b + b",
        // A valley that slants across both keys.
        "1000 + 400 * a / b + 25 * b / a + 3000 / a + 2 * a",
        // A cliff, with the best at its top.
        "(a > 300 ? 4000 : 1000) + 30000 / a + 2000 / b + b",
        // Two hollows, and the middle of the ranges leads to the shallower.
        "min(1300 + ratio(a, 130) + ratio(b, 130), 900 + ratio(a, 20) + ratio(b, 500))"));

TEST(Search, PicksTheBestWordAlongWithANumber) {
  const Searched searched(
      timed_loop("(odd ? 500 : fancy ? 900 : 1000) + ratio(a, 200)"),
      {.vary = {"workload.style=plain,odd,fancy", "workload.a=1..1000"}, .minimize = "op_latency_mean_ns"});
  EXPECT_EQ(searched.found()[0], "workload.style=odd");
  EXPECT_NEAR(searched.value(1), 200, 30);
  EXPECT_THAT(searched.outcome.at_range_end, IsEmpty());
}

TEST(Search, SaysWhenTheBestIsAtTheEndOfARange) {
  const Searched searched(timed_loop("100 + a + ratio(b, 50)"), {.vary = a_and_b, .maximize = "ops_per_s"});
  EXPECT_THAT(searched.outcome.at_range_end, ElementsAre("workload.a"));
  EXPECT_THAT(searched.outcome.notes, Contains(HasSubstr("lower end")));
}

TEST(Search, KeepsToARequirementOrFindsNothing) {
  SearchFlags flags{
      .vary = {"workload.a=1..1000"}, .maximize = "ops_per_s", .require = {"op_latency_mean_ns>=1.2us"}};
  const Searched possible(timed_loop("1000 + a"), flags);
  EXPECT_GE(possible.metrics().op_latency_mean_ns, 1200);
  EXPECT_LE(possible.metrics().op_latency_mean_ns, 1200 * 1.03);

  flags.require = {"op_latency_mean_ns<1us"};
  const Searched impossible(timed_loop("1000 + a"), flags);
  EXPECT_THAT(impossible.found(), IsEmpty());
  EXPECT_THAT(impossible.outcome.notes, Contains(HasSubstr("The closest was workload.a=1:")));
}

TEST(Search, SharesOneSettingByTheLeastWorstLoss) {
  // The points want 20, 30 and 500. Their mean would favour the first two, but the worst loss is least at
  // 100.
  const Searched searched(timed_loop("1000 + ratio(a, b)", "sweep: {workload.b: [20, 30, 500]}"),
                          {.vary = {"workload.a=4..2048"}, .maximize = "ops_per_s"});
  EXPECT_NEAR(searched.value(0), 100, 12);
  ASSERT_EQ(searched.outcome.own_bests.size(), 3);
  EXPECT_NEAR(searched.outcome.own_bests[0].loss, 1 - 1100.0 / 1500, 0.04);
  EXPECT_NEAR(searched.outcome.own_bests[2].loss, 1 - 1100.0 / 1500, 0.04);
}

TEST(Search, ReportsOnSeedsThatItDidNotChooseBy) {
  const std::string noisy = timed_loop("500 + ratio(a, 60) + random(400)");
  const Searched searched(noisy, {.vary = {"workload.a=1..1000"}, .maximize = "ops_per_s"});
  const auto rate_on = [&](int round) {
    const Overrides overrides = searched.trials.overrides_of(searched.outcome.found->setting, round);
    return run_all(Experiment::from_text(noisy, overrides))[0].metrics.ops_per_s;
  };
  EXPECT_NEAR(searched.value(0), 60, 12);
  EXPECT_EQ(searched.metrics().ops_per_s, rate_on(searched.outcome.found->round));
  for (int round = 0; round < searched.outcome.found->round; ++round)
    EXPECT_NE(searched.metrics().ops_per_s, rate_on(round));
  EXPECT_GT(searched.outcome.found->round, 0);
}

TEST(Search, RunsAheadForSpareJobsWithoutChangingItsAnswer) {
  const std::string yaml = timed_loop("1000 + 4000 / a + 5 * a + 90000 / b + b + random(50)");
  std::size_t needless_runs = 0;
  for (const SearchFlags& flags : {SearchFlags{.vary = a_and_b, .maximize = "ops_per_s"},
                                   SearchFlags{.vary = {a_and_b[0]}, .until = "ops_per_s<90k"}}) {
    const Searched alone(yaml, flags, 1);
    const Searched crowded(yaml, flags, 8);
    EXPECT_EQ(crowded.found(), alone.found());
    EXPECT_EQ(crowded.trials.runs_used(), alone.trials.runs_used());
    needless_runs += crowded.saved.size() - alone.saved.size();
  }
  EXPECT_GT(needless_runs, 0);
}

TEST(Search, PassesOverSettingsThatAreBadInput) {
  const Searched searched(timed_loop("100 + 1000000 / a"),
                          {.vary = {"workload.a=100..100000"}, .maximize = "ops_per_s"});
  EXPECT_NEAR(searched.value(0), 4800, 200);
  EXPECT_THAT(searched.trials.refused().begin()->second, HasSubstr("too much"));
}

TEST(Match, FindsTheOneSettingThatGivesTwoFigures) {
  // The baseline takes a + b, and the other point a + 5b.
  const Searched searched(timed_loop("a + c * b", "sweep: {workload.c: [1, 5]}\nbaseline: {workload.c: 1}"),
                          {.vary = a_and_b, .match = {"ops_per_s=2M", "speedup=0.5x"}, .tolerance = "2%"});
  EXPECT_NEAR(searched.value(0), 375, 15);
  EXPECT_NEAR(searched.value(1), 125, 8);
  EXPECT_FALSE(searched.outcome.is_ambiguous);
}

TEST(Match, SaysWhenVeryDifferentSettingsMatchAndPredictDifferently) {
  const Searched searched(timed_loop("a + c * b", "sweep: {workload.c: [1, 5]}\nbaseline: {workload.c: 1}"),
                          {.vary = a_and_b, .match = {"ops_per_s=2M"}});
  EXPECT_TRUE(searched.outcome.is_ambiguous);
  std::vector<double> predictions{searched.metrics(1).speedup};
  for (const Trial& other : searched.outcome.other_matches) {
    EXPECT_NEAR(searched.value(other, 0) + searched.value(other, 1), 500, 30);
    predictions.push_back(other.points.at(1).metrics.speedup);
  }
  EXPECT_LT(std::ranges::min(predictions), 0.25);
  EXPECT_GT(std::ranges::max(predictions), 0.7);
}

TEST(Match, FindsNothingOutOfReach) {
  const Searched searched(timed_loop("1000 + a"), {.vary = {"workload.a=1..100"}, .match = {"ops_per_s=2M"}});
  EXPECT_THAT(searched.found(), IsEmpty());
}

TEST(Until, FindsTheExactEdgeInAFewRuns) {
  const std::string yaml = timed_loop("a >= 437 ? 5000 : 1000");
  const auto until = [&](const char* range) {
    return Searched(yaml, {.vary = {range}, .until = "ops_per_s<500k"});
  };
  const Searched inside = until("workload.a=1..4096");
  EXPECT_THAT(inside.found(), ElementsAre("workload.a=437"));
  EXPECT_THAT(inside.trials.assignments(*inside.outcome.last_false), ElementsAre("workload.a=436"));
  EXPECT_LT(inside.trials.runs_used(), 20);
  EXPECT_THAT(until("workload.a=900,100,500,300").found(), ElementsAre("workload.a=500"));
  // Values above 5000 are bad input, and the first stride lands among them.
  EXPECT_THAT(until("workload.a=400..1e15").found(), ElementsAre("workload.a=437"));
  EXPECT_THAT(until("workload.a=1..436").found(), IsEmpty());
  EXPECT_THAT(until("workload.a=600..900").outcome.at_range_end, ElementsAre("workload.a"));
}

// Thread 0 never gets the unfair lock, so its wait is as long as the window.
std::string starving(const std::string& keys) {
  return R"(
machine: toy
threads: 3
replicas: 2
warmup: 100us
workload: {use: critical-section, hold: 50us, think: 0}
lock:
  params: {fair: false}
  code: |
    shared next;
    shared serving;
    acquire() {
      while (!fair && thread_id() == 0 && load(serving) != load(next)) pause();
      int ticket = fetch_add(next, 1);
      while (load(serving) != ticket) pause();
    }
    release() { store(serving, load(serving) + 1); if (fair) work(60us); }
)" + keys;
}

TEST(Search, ALowerBoundMeetsNoUpperLimit) {
  const SearchFlags flags{
      .vary = {"lock.fair=false,true"}, .maximize = "ops_per_s", .require = {"wait_max_ns<=25ms"}};
  const Searched lengthened(starving(""), flags);
  EXPECT_THAT(lengthened.found(), ElementsAre("lock.fair=true"));
  EXPECT_THAT(lengthened.outcome.unjudged, IsEmpty());
  const Searched fixed(starving("duration: 20ms"), flags);
  EXPECT_THAT(fixed.found(), ElementsAre("lock.fair=true"));
  EXPECT_THAT(fixed.outcome.notes, Contains(HasSubstr("lock.fair=false: wait_max_ns is only a lower bound")));
}

TEST(Search, KeepsToTheExperimentsOwnRequirements) {
  EXPECT_THAT(
      Searched(starving("require: fairness>0.9"), {.vary = {"lock.fair=false,true"}, .maximize = "ops_per_s"})
          .found(),
      ElementsAre("lock.fair=true"));
}

TEST(Until, AnEmptyWindowIsNoEdge) {
  const std::string file = "machine: toy\nreplicas: 2\n";
  const SearchFlags flags{.vary = {"workload.think=1ms..1s"}, .until = "ops_per_s<20"};
  EXPECT_NEAR(Searched(file, flags).value(0) / millisecond, 200, 5);
  const Searched fixed(file + "duration: 20ms", flags);
  EXPECT_THAT(fixed.found(), IsEmpty());
  EXPECT_THAT(fixed.outcome.notes, Contains(HasSubstr("is unknown")));
}

TEST(Search, RefusesAKeyOnlyIfNoSettingCanUseIt) {
  const std::string file = "machine: toy\nthreads: 2\niterations: 2\nreplicas: 1\n";
  EXPECT_THAT(
      refusal([&] { return Searched(file, {.vary = {"kernel.preempt=none,lazy"}, .maximize = "ops"}); }),
      HasSubstr("--vary kernel.preempt=none,lazy: `kernel.preempt` can have no effect"));
  const Searched sockets(file + "machine.topology.socket_link: 50ns",
                         {.vary = {"machine.topology.sockets=1..2"}, .maximize = "ops"});
  EXPECT_THAT(sockets.trials.refused(), IsEmpty());
}

TEST(Search, RefusesBadFlagsByName) {
  const auto refused = [](const SearchFlags& flags) {
    return refusal([&] { Searched(timed_loop("100"), flags); });
  };
  const auto varying = [&](const char* text) { return refused({.vary = {text}, .maximize = "ops_per_s"}); };
  EXPECT_THAT(refused({.vary = a_and_b}), HasSubstr("exactly one goal"));
  EXPECT_THAT(refused({.maximize = "ops_per_s"}), HasSubstr("keys to vary"));
  EXPECT_THAT(refused({.vary = a_and_b, .maximize = "ops_per_sec"}), HasSubstr("did you mean 'ops_per_s'"));
  EXPECT_THAT(refused({.vary = a_and_b, .maximize = "locks.none.wait_p99_ns"}), HasSubstr("unknown metric"));
  EXPECT_THAT(refused({.vary = a_and_b, .maximize = "speedup"}), HasSubstr("`baseline`"));
  EXPECT_THAT(refused({.vary = a_and_b, .until = "ops_per_s<5"}), HasSubstr("exactly one --vary"));
  EXPECT_THAT(refused({.vary = a_and_b, .match = {"ops_per_s=5us"}}), HasSubstr("is not a time"));
  EXPECT_THAT(refused({.vary = a_and_b, .maximize = "ops", .require = {"fairness"}}),
              HasSubstr("from the shell"));
  EXPECT_THAT(varying("workload.a=9..3"), HasSubstr("runs backwards"));
  EXPECT_THAT(varying("workload.a=1..5us"), HasSubstr("a unit at both ends"));
  EXPECT_THAT(varying("workload.d=1..5"), HasSubstr("--vary workload.d="));
  EXPECT_THAT(varying("workload.style=plain,fancey"), HasSubstr("did you mean 'fancy'"));
}

}  // namespace
}  // namespace spinlab
