#include <gmock/gmock.h>

#include <cstdlib>

#include "engine/random.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "fit/stages/config_text.h"
#include "fit/stages/fit.h"
#include "numerics/optimiser.h"
#include "support/refusal.h"

namespace spinlab {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Search, FindsTheFloorOfARoughSlantingValley) {
  const auto loss = [](const Steps& at) {
    const double roughness = Random(at[0] * 100 + at[1]).fraction();
    return 3 * std::abs(at[0] - at[1] - 20) + std::abs(at[0] + at[1] - 130) + roughness;
  };
  EXPECT_THAT(minimise({100, 100}, {0, 0}, 200, loss).position, ElementsAre(75, 55));
}

TEST(Search, KeepsToItsBudget) {
  int calls = 0;
  const auto loss = [&](const Steps& /*at*/) { return -++calls; };
  EXPECT_EQ(minimise({50, 50, 50}, {0, 0, 0}, 17, loss).evaluations, 17);
  EXPECT_EQ(calls, 17);
}

TEST(ConfigText, ChangesAValueAndItsSourceAndNothingElse) {
  const std::string text =
      "# Mine\nparams:\n  think: 100ns    # why\n  hold: 1ns\nsources:\n  think: guessed\n  hold: x\n";
  EXPECT_EQ(with_value(text, "f", "params.think", "2us", "fitted: to it"),
            "# Mine\nparams:\n  think: 2us      # why\n  hold: 1ns\nsources:\n  think: \"fitted: to it\"\n  "
            "hold: x\n");
}

TEST(ConfigText, AddsASourceThatIsMissing) {
  EXPECT_EQ(with_value("a: [{b: 1, c: 2}]", "f", "a.0.b", "34", "s"),
            "a: [{b: 34, c: 2}]\nsources:\n  a.0.b: \"s\"\n");
  EXPECT_EQ(with_value("sources:\n  z: y\na: 1\n", "f", "a", "2", "s"),
            "sources:\n  z: y\n  a: \"s\"\na: 2\n");
}

TEST(ConfigText, KeepsTheSourceOfAnExperimentsKeyInsideItsPart) {
  EXPECT_EQ(with_value("workload:\n  hold: 1ns\n  sources:\n    hold: x\n", "f", "workload.hold", "2ns", "s"),
            "workload:\n  hold: 2ns\n  sources:\n    hold: \"s\"\n");
}

TEST(ConfigText, RefusesAKeyThatIsNotWritten) {
  EXPECT_THAT(refusal([] { value_in("a: {b: 1}", "f", "a.c"); }), HasSubstr("must be written here: 'a.c'"));
}

// One thread of `refcount` on `toy`, whose rows would have it think for 3 us and for 9 us.
class FitTest : public testing::Test {
 protected:
  FitTest() {
    files.replace("experiments/published/alone.yaml",
                  "{machine: toy, workload: refcount, threads: 1, replicas: 1}");
    files.replace("configs/studies/apple-m1.yaml", R"(
title: Made up
description: Made up.
targets: {}
rows:
  - run: {experiment: alone}
    figure: op_latency_mean_ns
    rows: [{name: seen, measured: 3000, fitted: true}, {name: hidden, measured: 9000}, {measured: 9000}]
)");
  }

  StageResult fit(const std::string& parameter, const std::string& cases = "''") {
    const std::string plan = "one: {study: apple-m1, cases: " + cases +
                             ", evidence: a test, evaluations: 20, parameters: [" + parameter + "]}";
    return fit_stage(read_plan(parse_yaml(plan, "plan.yaml")).at(0), files);
  }

  const std::string think = "{file: workloads/refcount, key: params.think, range: [0us, 10us], step: 0.5us}";
  ProjectFiles files;
};

TEST_F(FitTest, SeesOnlyTheFittedRows) {
  const StageResult result = fit(think);
  EXPECT_THAT(result.values, ElementsAre("3us"));
  EXPECT_THAT(result.files.text("configs/workloads/refcount.yaml"),
              HasSubstr("think: \"fitted: to a test\""));
  EXPECT_THAT(refusal([&] { fit(think, "hidden"); }),
              HasSubstr("no row that this stage names is marked `fitted`"));
}

TEST_F(FitTest, ASecondFitChangesNothing) {
  const std::string path = "configs/workloads/refcount.yaml";
  files = fit(think).files;
  EXPECT_EQ(fit(think).files.text(path), files.text(path));
}

TEST_F(FitTest, ACarriedValueBecomesAnEstimateInTheOtherFile) {
  const std::string path = "configs/workloads/other.yaml";
  files.replace(path, "params: {hold: 1us, think: 4us}\ncode: 'loop() { work(hold + think); }'\n");
  const StageResult result =
      fit(think.substr(0, think.size() - 1) + ", carry_to: [{file: workloads/other}]}");
  EXPECT_THAT(result.files.text(path), HasSubstr("{hold: 1us, think: 3us}"));
  EXPECT_THAT(result.files.text(path), HasSubstr("think: \"estimated: as fitted for refcount\""));
}

TEST(Loss, TreatsTwiceAndHalfAlike) {
  const auto loss_at = [](double value) { return loss_of({Row{.measured = {8, 8}, .simulated = {value}}}); };
  EXPECT_EQ(loss_at(8), 0);
  EXPECT_NEAR(loss_at(16), loss_at(4), 1e-5);
  EXPECT_GT(loss_at(no_value), loss_at(80));
}

TEST(ProjectPlan, KeepsEveryFigureThatItFitsInItsRange) {
  const std::string path = SPINLAB_SOURCE_DIR "/tools/fit/plan.yaml";
  for (const FitStage& stage : read_plan(parse_yaml(read_text(path), path))) {
    for (const Parameter& parameter : stage.parameters) {
      const std::string file = parameter.home.path();
      EXPECT_THAT(parameter.values,
                  testing::Contains(value_in(ProjectFiles().text(file), file, parameter.home.key)))
          << file << " " << parameter.home.key;
    }
  }
}

}  // namespace
}  // namespace spinlab
