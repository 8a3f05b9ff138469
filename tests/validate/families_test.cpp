#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "commands/validate/accuracy.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "fit/accuracy_tables.h"
#include "fit/families/surface.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::HasSubstr;

TEST(Surfaces, FollowASmoothResponseBetweenTheSamplesAndIgnoreIdleDimensions) {
  const auto truth = [](const Steps& at) { return at[0] / 20.0 + (at[1] - 10) * (at[1] - 10) / 200.0; };
  std::vector<Steps> samples;
  std::vector<double> results(21);
  for (int i = 0; i < 21; ++i) results[i] = truth(samples.emplace_back(Steps{i, i * 8 % 21, i % 2}));
  Surfaces surfaces({.sizes = {21, 21, 2}, .unordered = {false, false, true}}, {true, true, false}, samples);
  surfaces.add(results);
  EXPECT_NEAR(surfaces.at({7, 12, 0})[0], truth({7, 12}), 0.03);
  EXPECT_NEAR(surfaces.at({15, 4, 0})[0], truth({15, 4}), 0.03);
  EXPECT_EQ(surfaces.at({15, 4, 0}), surfaces.at({15, 4, 1}));
}

// One thread alone, so that an operation takes exactly one load's time, or two.
class Families : public testing::Test {
 protected:
  Families() {
    for (const char* machine : {"a1", "a2", "b1", "unmeasured"})
      files.replace(machine_path(machine), files.text(machine_path("toy")));
    files.replace("experiments/published/alone.yaml", R"(
{machine: toy, threads: 1, warmup: 1us, duration: 20us, replicas: 1, start: calm,
 workload: {params: {loads: 1}, code: "shared w; loop() { for (int i = 0; i < loads; i++) load(w); }"}})");
    FittedKey load{{"core_types.toy.load"}, false, 1};
    for (int ns = 20; ns <= 100; ns += 10) load.values.push_back(fmt::format("{}ns", ns));
    plan = {.samples = 6,
            .keys = {load},
            .families = {{"a", {"a1", "a2"}, {8}}, {"b", {"b1"}, {8}}, {"c", {"unmeasured"}, {8}}}};
  }

  // Each host's load takes so many ns. `twice` scales the measurements of the second kind of lock.
  CrossValidation run(const std::map<std::string, double>& hosts, double twice = 1) {
    std::string rows;
    for (const auto& [host, ns] : hosts) {
      for (const int loads : {1, 2}) {
        rows += fmt::format(
            "{{run: {{experiment: alone, machine: {0}, workload.loads: {1}}}, name: n{1}, lock: n{1}, "
            "fitted: true, figure: ns_per_op, along: warmup, measured: {{1us: {2}, 2us: {2}, 3us: {2}}}}},",
            host, loads, ns * loads * (loads == 2 ? twice : 1));
      }
    }
    const Node study = parse_yaml("{title: t, description: d, targets: {}, rows: [" + rows + "]}", "study");
    return cross_validate(plan, {read_study("made-up", study)}, files, cache, 1,
                          [](const std::string& /*step*/) {});
  }

  static double figure(const std::vector<Curve>& curves, const std::string& host, const std::string& lock) {
    const auto is_it = [&](const Curve& curve) { return curve.host == host && curve.lock == lock; };
    return std::ranges::find_if(curves, is_it)->rows[0].simulated.value;
  }

  FamilyPlan plan;
  ProjectFiles files;
  ResultCache cache;
};

TEST_F(Families, EachFindsItsOwnValue) {
  const CrossValidation result = run({{"a1", 40}, {"a2", 40}, {"b1", 80}});
  EXPECT_NEAR(figure(result.fitted, "a1", "n1"), 40, 3);
  EXPECT_NEAR(figure(result.fitted, "b1", "n1"), 80, 3);
}

TEST_F(Families, AHostThatIsLeftOutTakesItsFamilysValueOrElseThatOfAllTheOthers) {
  const CrossValidation result = run({{"a1", 40}, {"a2", 50}, {"b1", 90}});
  EXPECT_NEAR(figure(result.host_left_out, "a1", "n1"), 50, 3);
  EXPECT_LT(figure(result.host_left_out, "b1", "n1"), 53);
}

TEST_F(Families, OneWithNoCurvesFollowsItsKin) {
  plan.families[2].kin = 1;
  const CrossValidation result = run({{"a1", 40}, {"a2", 40}, {"b1", 70}});
  EXPECT_GE(result.families[2].position[0], result.families[1].position[0] - 1);
}

TEST_F(Families, NoMeasurementThatIsLeftOutMovesItsOwnPrediction) {
  const CrossValidation plain = run({{"a1", 40}, {"b1", 60}});
  EXPECT_EQ(figure(run({{"a1", 40}, {"b1", 60}}, 2).lock_left_out, "a1", "n2"),
            figure(plain.lock_left_out, "a1", "n2"));
  const CrossValidation other = run({{"a1", 90}, {"b1", 60}});
  EXPECT_EQ(figure(other.host_left_out, "a1", "n1"), figure(plain.host_left_out, "a1", "n1"));
  EXPECT_NE(figure(other.fitted, "a1", "n1"), figure(plain.fitted, "a1", "n1"));
}

TEST_F(Families, FilesGetValuesSourcesAndRangesAndASecondFitSimulatesNothing) {
  const std::map<std::string, double> hosts{{"a1", 40}, {"b1", 400}};
  files = with_fitted_keys(plan, run(hosts), files);
  EXPECT_THAT(files.text(machine_path("a1")), HasSubstr("fitted: to 6 points of the a family"));
  EXPECT_THAT(files.text(machine_path("a2")), HasSubstr("estimated: as fitted for the a family"));
  EXPECT_THAT(files.text(machine_path("b1")), HasSubstr("at a bound"));
  EXPECT_THAT(files.text(machine_path("unmeasured")), HasSubstr("as fitted over the other families"));
  EXPECT_THAT(files.text(machine_path("unmeasured")), HasSubstr("ns..100ns"));
  const std::size_t known = cache.results.size();
  EXPECT_EQ(with_fitted_keys(plan, run(hosts), files).text(machine_path("a1")),
            files.text(machine_path("a1")));
  EXPECT_EQ(cache.results.size(), known);
}

TEST_F(Families, AHostOfNoFamilyIsRefused) {
  EXPECT_THAT(refusal([&] { run({{"toy", 40}}); }), HasSubstr("no family has the machine 'toy'"));
}

// Five hosts of one family. A rate that rests on `lines` errs by up to 0.5 in logs, and one on `work` by
// 0.05.
TEST(BandFit, HoldsFourErrorsInFiveOfEachCause) {
  constexpr int points = 20;
  CrossValidation result{.families = {{.hosts = {"0", "1", "2", "3", "4"}}}};
  for (const std::string& host : result.families[0].hosts) {
    for (const auto& [shares, largest] : {std::pair{RateShares{1, 0, 0, 0}, 0.05}, {{0, 0, 1, 0}, 0.5}}) {
      Curve& curve = result.host_left_out.emplace_back(Curve{.host = host, .machine = "m"});
      for (int i = 0; i < points; ++i) {
        const double error = largest * (i + 0.5) / points * (i % 2 == 0 ? 1 : -1);
        curve.rows.push_back({.rivals = std::to_string(i),
                              .measured = {1, 1},
                              .simulated = {.value = std::exp(error), .shares = shares}});
      }
    }
  }
  const BandFit fit = fit_band({.families = {{"f", {"m"}}}}, result);
  EXPECT_NEAR(fit.table.reach({1, 0, 0, 0}, 4), 0.04, 0.015);
  EXPECT_NEAR(fit.table.reach({0, 0, 1, 0}, 4), 0.4, 0.03);
  EXPECT_NEAR(fit.rates.inside, band_coverage, 0.08);
  EXPECT_EQ(fit.table.hosts.at("f"), 5);
}

TEST(RecordedAccuracy, ReadsBackAndTabulates) {
  const auto curves = [](double tas, double mcs) {
    return std::vector<Curve>{
        {.host = "h", .lock = "tas", .rows = {{.measured = {10, 10}, .target = 0, .simulated = {tas}}}},
        {.host = "h", .lock = "mcs", .rows = {{.measured = {20, 20}, .target = 0, .simulated = {mcs}}}}};
  };
  const CrossValidation result{
      .fitted = curves(10, 20), .lock_left_out = curves(12, 30), .host_left_out = curves(20, 10)};
  const Json accuracy = read_accuracy(accuracy_file(result, {.speedups = {7, 0.75, 2}}));
  EXPECT_EQ(accuracy["lock_left_out"],
            (Json{{"points", 2}, {"median", 0.35}, {"ninetieth_percentile", 0.5}}));
  EXPECT_THAT(band_sentence(accuracy), HasSubstr("75% of the speedups, at 2.00x"));
  EXPECT_THAT(text_of(Printout().table(error_table(result)), "markdown"),
              testing::AllOf(HasSubstr("| One lock over another | 1 | 25% (25%) | 300% (300%) | 0% (0%) |"),
                             HasSubstr("| Pairs in the right order | 1 | 100% | 0% | 100% |"),
                             HasSubstr("| tas | 1 | 20% (20%) | 100% (100%) | 0% (0%) |")));
}

TEST(RecordedAccuracy, AllowsOnlyForChance) {
  const QuickErrors recorded{0.2, 0.25};
  EXPECT_FALSE((QuickErrors{0.21, 0.26}.exceed(recorded)));
  EXPECT_TRUE((QuickErrors{0.24, 0.25}.exceed(recorded)));
  EXPECT_TRUE((QuickErrors{0.2, 0.27}.exceed(recorded)));
}

TEST(RecordedAccuracy, CoversEveryPointOfTheBundledStudiesAndIsWhatTheManualSays) {
  int points = 0;
  for (const Curve& curve : curves_of(load_studies({}, {})))
    points += static_cast<int>(std::ranges::count(curve.rows, false, &Row::is_fairness));
  EXPECT_EQ(recorded_accuracy()["lock_left_out"]["points"], points);
  std::string manual = read_text(SPINLAB_SOURCE_DIR "/docs/validation.md");
  std::ranges::replace(manual, '\n', ' ');
  EXPECT_THAT(manual, HasSubstr(accuracy_sentence() + " " + band_sentence()));
}

}  // namespace
}  // namespace spinlab
