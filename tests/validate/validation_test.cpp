#include <gmock/gmock.h>

#include <fstream>
#include <map>
#include <sstream>

#include "commands/validate/grading.h"
#include "experiment/input/yaml.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::HasSubstr;

const char* const heading = R"(
title: A study
description: Made up.
targets:
  near: {says: Near, within: 0.25}
  typical: {says: Typical, within: 0.25, median: true}
  rough: {says: Rough, factor: 3}
  band: {says: Band, between: [2, 4]}
  most: {says: Most, factor: 2, at_least: 0.75, median_factor: 1.4}
)";

Study study_of(const std::string& rest) {
  return read_study("made-up", parse_yaml(heading + rest, "study.yaml"));
}

Study with_results(Study study, const std::vector<double>& values) {
  for (std::size_t i = 0; i < values.size(); ++i) study.rows.at(i).simulated.value = values[i];
  return study;
}

// Threads that share nothing, so that each does exactly one operation in each `think`.
Study simulated(const std::string& rows, const ReadingOptions& options = {}) {
  ProjectFiles files;
  files.replace("experiments/published/idle.yaml", R"(
machine: toy
threads: 1
duration: 1ms
replicas: 1
workload: {params: {think: 1us}, code: "loop() { work(think); }"}
cases:
  plain: {}
  missing: {machine: skylake, atomics: llsc}
)");
  files.replace("experiments/published/uneven.yaml",
                "{machine: toy, threads: 2, iterations: 10, replicas: 1, start: calm, cases: {plain: {}}, "
                "workload: {code: 'loop() { work((thread_id() + 1) * 1ms); }'}}");
  std::vector<Study> studies{study_of("rows:\n  - run: {experiment: idle, case: plain}\n    rows: " + rows)};
  simulate_rows(studies, files, options);
  return studies[0];
}

TEST(Study, ACurveInheritsFromTheEntriesRoundIt) {
  const Study study = study_of(R"(
rows:
  - name: big
    run: {experiment: e, machine: toy}
    along: threads
    rows:
      - {name: tas, run: {lock: tas}, measured: {1: 10, 2: 20}, fitted: [2]}
)");
  ASSERT_EQ(study.rows.size(), 2);
  EXPECT_EQ(study.rows[1].name, "big tas threads=2");
  EXPECT_EQ(study.rows[1].reading.point->sets,
            (std::map<std::string, std::string>{{"lock", "tas"}, {"machine", "toy"}, {"threads", "2"}}));
}

TEST(Study, NoPointOfACurveIsPredictedOnceAFitHasSeenAnother) {
  const Study study = study_of("rows: [{along: n, measured: {1: 10, 2: 20}, fitted: [2]}, {measured: 5}]");
  EXPECT_TRUE(study.rows[0].fitted && !study.rows[0].seen);
  EXPECT_TRUE(study.rows[1].fitted && study.rows[1].seen);
  EXPECT_FALSE(study.rows[2].fitted);
}

TEST(Study, UncontendedPointsAreShownButNeitherGradedNorCrossValidated) {
  const Study study =
      study_of("rows: [{along: n, lock: tas, target: near, graded_from: 2, measured: {1: 10, 2: 20}}]");
  EXPECT_TRUE(!study.rows[0].target && study.rows[0].lock.empty());
  EXPECT_TRUE(study.rows[1].target && study.rows[1].lock == "tas");
}

TEST(Study, IsNamedAfterItsFile) {
  EXPECT_EQ(load_studies({"apple-m1"}, {}).at(0).name, "apple-m1");
  EXPECT_THAT(refusal([] { load_studies({"F"}, {}); }), HasSubstr("apple-m1"));
}

TEST(Study, MistakesAreRefusedWithTheirPlace) {
  EXPECT_THAT(refusal([] { study_of("rows: [{measured: 1, target: naer}]"); }), HasSubstr("study.yaml:10:"));
  EXPECT_THAT(refusal([] { study_of("rows: [{measured: {1: 2}}]"); }), HasSubstr("a curve needs `along`"));
  EXPECT_THAT(refusal([] { simulated("[{measured: 1, run: {experiment: none}}]"); }), HasSubstr("no file"));
}

TEST(Readings, GiveFiguresRatiosAndPublishedUnits) {
  const Study study = simulated(R"([
      {measured: 1, run: {threads: 2}},
      {measured: 1, run: {threads: 4}, figure: ns_per_op_per_thread, scale: 0.001},
      {measured: 1, run: {threads: 3}, over: {threads: 2}}])");
  EXPECT_DOUBLE_EQ(study.rows[0].simulated.value, 2e6);
  EXPECT_DOUBLE_EQ(study.rows[1].simulated.value, 1);
  EXPECT_DOUBLE_EQ(study.rows[2].simulated.value, 1.5);
}

TEST(Readings, ALaterPhaseHasTheTimeThatTheFirstLeaves) {
  const Study study = simulated(R"([
      {measured: 1, later: {run: {threads: 3}, after_ops: 1e6, until: 4s}},
      {measured: 1, later: {run: {threads: 3}, after_ops: 9e6, until: 4s}}])");
  EXPECT_DOUBLE_EQ(study.rows[0].simulated.value, 2.5e6);
  EXPECT_DOUBLE_EQ(study.rows[1].simulated.value, 1e6);
}

TEST(Readings, ARatioBlendsThePhasesOfBothItsSides) {
  const Study study = simulated(R"([
      {measured: 1, over: {workload.think: 2us}, later: {run: {threads: 3}, after_ops: 1e6, until: 4s}}])");
  EXPECT_DOUBLE_EQ(study.rows[0].simulated.value, 2.5);
}

TEST(Readings, TheRunningShareFallsWhenAThreadFinishesEarly) {
  const Study study =
      simulated(R"([{measured: 1, figure: running_share, run: {experiment: uneven, case: plain}}])");
  EXPECT_NEAR(study.rows[0].simulated.value, 0.75, 1e-3);
}

TEST(Readings, TheCallersKeysComeLast) {
  const Study study = simulated("[{measured: 1, run: {threads: 2}}]", {.sets = {"threads=4"}});
  EXPECT_DOUBLE_EQ(study.rows[0].simulated.value, 4e6);
}

TEST(Grading, ARunThatGivesNoFigureMissesAndSaysWhy) {
  const Study study = simulated("[{measured: 1, target: near, run: {case: missing}}]");
  EXPECT_EQ(within_target(study, study.rows[0]), false);
  EXPECT_THAT(note_on(study, study.rows[0]), HasSubstr("unsupported: x86 has no"));
}

TEST(Grading, EachKindOfTargetHasItsEdges) {
  const std::map<std::string, Band> edges{{"{measured: 8, target: near}", {6, 10}},
                                          {"{measured: [12, 8], target: near}", {6, 15}},
                                          {"{measured: 6, target: rough}", {2, 18}},
                                          {"{measured: unknown, target: band}", {2, 4}}};
  for (const auto& [row, band] : edges) {
    const auto is_met_at = [&text = row](double value) {
      const Study study = with_results(study_of("rows: [" + text + "]"), {value});
      return *within_target(study, study.rows[0]);
    };
    EXPECT_TRUE(is_met_at(band.least) && is_met_at(band.most)) << row;
    EXPECT_FALSE(is_met_at(band.least - 0.01) || is_met_at(band.most + 0.01)) << row;
  }
}

TEST(Grading, TheMedianErrorSaysHowManyOfItsRowsAreFitted) {
  const Study study =
      study_of("rows: [{along: n, target: typical, fitted: [1], measured: {1: 10, 2: 10, 3: 10}}]");
  const std::vector<Verdict> verdicts = verdicts_of({with_results(study, {11, 7, no_value})});
  ASSERT_EQ(verdicts.size(), 1);
  EXPECT_EQ(verdicts[0].result, "30.0% over 3 rows, 3 fitted");
  EXPECT_FALSE(verdicts[0].met);
}

TEST(Grading, ATargetMayAskForAShareOfItsRowsAndAMedianFactor) {
  const Study study =
      study_of("rows: [{along: n, target: most, measured: {1: 10, 2: 10, 3: 10, 4: 10, 5: 10}}]");
  const auto verdict = [&](const std::vector<double>& values) {
    return verdicts_of({with_results(study, values)}).at(0);
  };
  EXPECT_EQ(verdict({10, 11, 8, 19, 0}).result, "4 of 5, median 1.25x");
  EXPECT_TRUE(verdict({10, 11, 8, 19, 0}).met);
  EXPECT_FALSE(verdict({10, 11, 8, 21, 0}).met);
  EXPECT_FALSE(verdict({10, 11, 15, 19, 6}).met);
}

TEST(Grading, OrderCountsOnlyRivalsThatDiffer) {
  const Study study = study_of(R"(
ordering: {says: In order, apart: 0.25, at_least: 0.9}
rows:
  - {name: a, target: near, along: n, measured: {1: 10, 2: 20, 3: 30}}
  - {name: b, target: near, along: n, measured: {1: 12, 2: 40, 3: 60}}
)");
  EXPECT_EQ(verdicts_of({with_results(study, {10, 20, 30, 1, 21, 29})}).back().result, "50.0% of 2 pairs");
}

TEST(BundledStudies, NameRunsThatExist) {
  std::vector<Study> studies = load_studies({"tas-against-ttas", "removing-isb", "lazy-preemption",
                                             "tas-against-cas", "llsc-against-lse", "apple-m1"},
                                            {});
  simulate_rows(studies, {}, {.sets = {"threads=1", "replicas=1", "warmup=0", "duration=1us"}});
  for (const Study& study : studies) {
    for (const Row& row : study.rows) EXPECT_EQ(row.simulated.status, RunStatus::ok) << row.name;
  }
}

TEST(BundledStudies, HoldEveryPublishedCounterMedian) {
  std::ifstream file(SPINLAB_SOURCE_DIR "/../shared/data/shared-counter.csv");
  if (!file) GTEST_SKIP() << "the published data files are not beside this checkout";
  std::map<std::string, double> measured;
  const std::vector<Study> studies = load_studies({"counter"}, {});
  for (const Row& row : studies[0].rows) measured[row.name] = row.measurement();
  std::string line;
  for (std::getline(file, line); std::getline(file, line);) {
    std::istringstream stream(line);
    std::vector<std::string> cells(5);
    for (std::string& cell : cells) std::getline(stream, cell, ',');
    EXPECT_NEAR(measured[cells[0] + " " + cells[1] + " threads=" + cells[2]] / std::stod(cells[4]), 1, 1e-3)
        << line;
  }
}

}  // namespace
}  // namespace spinlab
