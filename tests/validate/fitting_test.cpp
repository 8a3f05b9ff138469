#include <gmock/gmock.h>

#include <cstdlib>

#include "commands/validate/grading.h"
#include "engine/random.h"
#include "experiment/experiment.h"
#include "experiment/input/text_file.h"
#include "experiment/input/yaml.h"
#include "fit/stages/config_text.h"
#include "fit/stages/stage.h"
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
  EXPECT_THAT(minimise({{100, 100}, {Steps{0, 0}}, 200}, loss).position, ElementsAre(75, 55));
}

TEST(Search, KeepsToItsBudget) {
  int calls = 0;
  const auto loss = [&](const Steps& /*at*/) { return -++calls; };
  EXPECT_EQ(minimise({{50, 50, 50}, {Steps{0, 0, 0}}, 17}, loss).evaluations, 17);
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
  EXPECT_EQ(with_value("a: {b: 1, c: 2}", "f", "a.b", "34", "s"),
            "a: {b: 34, c: 2}\nsources:\n  a.b: \"s\"\n");
  EXPECT_EQ(with_value("sources:\n  z: y\na: 1\n", "f", "a", "2", "s"),
            "sources:\n  z: y\n  a: \"s\"\na: 2\n");
}

TEST(ConfigText, KeepsTheSourceOfAnExperimentsKeyInsideItsPart) {
  EXPECT_EQ(with_value("workload:\n  hold: 1ns\n  sources:\n    hold: x\n", "f", "workload.hold", "2ns", "s"),
            "workload:\n  hold: 2ns\n  sources:\n    hold: \"s\"\n");
}

TEST(ConfigText, RefusesAKeyThatIsNotWritten) {
  EXPECT_THAT(refusal([] { with_value("a: {b: 1}", "f", "a.c", "2", "s"); }),
              HasSubstr("must be written here: 'a.c'"));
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

  StageResult fit(const std::string& cases = "''") {
    const std::string plan = "one: {study: apple-m1, cases: " + cases +
                             ", evidence: a test, evaluations: 20, parameters: [{file: workloads/refcount, "
                             "key: params.think, range: [0us, 10us], step: 0.5us}]}";
    return fit_stage(read_plan(parse_yaml(plan, "plan.yaml")).at(0), files);
  }

  const std::string path = "configs/workloads/refcount.yaml";
  ProjectFiles files;
};

TEST_F(FitTest, AnEditedPartReachesItsPresets) {
  const std::string kernel = "configs/kernels/linux-7.0.yaml";
  files.replace(kernel, with_value(files.text(kernel), kernel, "wake_up", "7us", "estimated: by a test"));
  files.replace("experiments/e.yaml", "{machine: toy, kernel: linux-7.2}");
  const Point point = Experiment::from_node(files.experiment("experiments/e.yaml")).point(0);
  EXPECT_EQ(point.spec(point.replicas[0]).kernel.wake_up, 7 * microsecond);
}

TEST_F(FitTest, SeesOnlyTheFittedRows) {
  const StageResult result = fit();
  EXPECT_EQ(node_at(result.files.parse(path), "params.think").text(), "3us");
  EXPECT_NEAR(result.rows.at(0).simulated.value, 3000, 100);
  EXPECT_THAT(result.files.text(path), HasSubstr("think: \"fitted: to a test\""));
  EXPECT_THAT(refusal([&] { fit("hidden"); }), HasSubstr("no row that this stage names is marked `fitted`"));
}

TEST_F(FitTest, ASecondFitChangesNothing) {
  files = fit().files;
  EXPECT_EQ(fit().files.text(path), files.text(path));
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
    for (const auto& [file, key, values, first_guess] : stage.parameters)
      EXPECT_THAT(values, testing::Contains(node_at(ProjectFiles().parse(file), key).text()))
          << file << " " << key;
  }
}

}  // namespace
}  // namespace spinlab
