// `run --require` and `compare`.
#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace spinlab {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// One thread that only computes, so a rate is exactly 1 / time.
class Gates : public ProgramTest {
 protected:
  Gates() {
    folder.write("e.yaml", R"(machine: toy
threads: 1
warmup: 10us
duration: 200us
replicas: 2
workload:
  params: {time: 1us, passes: 1}
  code: loop() { work(time * passes); }
sweep: {workload.passes: [1, 2]}
baseline: {workload.passes: 1}
)");
  }
};

TEST_F(Gates, AMissExitsWith4AndNamesThePointAndItsFigure) {
  EXPECT_THAT(output_of("spinlab run e.yaml --require 'speedup>=0.4' --require 'ops_per_s>=400k'"),
              HasSubstr("Met: speedup>=0.4, at 1 point."));
  const Outcome missed =
      shell("spinlab run e.yaml --require 'speedup>=0.95' --require 'ops_per_s>1' --format json");
  EXPECT_EQ(missed.code, 4);
  EXPECT_THAT(missed.err,
              AllOf(HasSubstr("at workload.passes=2, speedup is 0.5"), Not(HasSubstr("passes=1"))));
  EXPECT_EQ(Json::parse(missed.out)["points"].size(), 2);
}

TEST_F(Gates, ARequirementThatCannotBeJudgedNeverPasses) {
  EXPECT_THAT(refusal_of("spinlab run e.yaml --require 'fareness>0.9'"),
              HasSubstr("did you mean 'fairness'"));
  EXPECT_EQ(shell("spinlab run e.yaml --require 'wait_p99_ns<1ms'").code, 4);
  EXPECT_EQ(shell("spinlab run e.yaml --sweep workload.passes=1 --require 'speedup>0.1'").code, 4);
}

TEST_F(Gates, AFileCanCarryItsOwnRequirements) {
  folder.write("gated.yaml", folder.read("e.yaml") + "require: [speedup>=0.95, ops_per_s>=400k]\n");
  const Outcome missed = shell("spinlab run gated.yaml --out d");
  EXPECT_EQ(missed.code, 4);
  EXPECT_THAT(missed.out,
              AllOf(HasSubstr("against speedup>=0.95: 47.4% too low"), HasSubstr("Met: ops_per_s>=400k")));
  EXPECT_EQ(shell("spinlab merge d --out again").code, 4);
  output_of("spinlab run gated.yaml --set workload.passes=2");
}

TEST_F(Gates, CaseTakesSeveralNames) {
  folder.write("cases.yaml", folder.read("e.yaml") + "cases: {a: {}, b: {seed: 2}, c: {seed: 3}}\n");
  const std::string two = output_of("spinlab run --case a --case c cases.yaml");
  EXPECT_THAT(two, AllOf(HasSubstr("\na "), HasSubstr("\nc "), Not(HasSubstr("\nb "))));
  EXPECT_EQ(output_of("spinlab run cases.yaml --case a,c"), two);
}

TEST_F(Gates, ShardsLeaveASpeedupToTheMerge) {
  const std::string require = " --require 'speedup>=0.95'";
  output_of("for i in 0 1; do spinlab run e.yaml --shard $i/2 --out s$i" + require + " || exit; done");
  EXPECT_EQ(shell("spinlab merge s0 s1 --out all" + require).code, 4);
}

TEST_F(Gates, CompareSaysWhatChangedAndWhatThatDid) {
  output_of(
      "spinlab run e.yaml --out a && spinlab run e.yaml --set workload.time=2us --sweep workload.passes=1,4 "
      "--out b");
  const Json json = Json::parse(output_of("spinlab compare a b --format json"));
  EXPECT_EQ(json["changed"],
            Json::parse(R"([{"key": "sweep.workload.passes", "before": "1, 2", "after": "1, 4"},
                                             {"key": "workload.time", "before": "1us", "after": "2us"}])"));
  ASSERT_EQ(json["points"].size(), 1);
  EXPECT_EQ(json["points"][0]["params"], Json({{"workload.passes", 1}}));
  EXPECT_NEAR(json["points"][0]["before"].get<double>(), 1e6, 1e4);
  EXPECT_NEAR(json["points"][0]["ratio"].get<double>(), 0.5, 0.01);
  EXPECT_THAT(
      output_of("spinlab compare a b --format markdown"),
      AllOf(HasSubstr("- Only before: workload.passes=2"), HasSubstr("- Only after: workload.passes=4")));

  EXPECT_EQ(shell("spinlab compare a b --require 'ratio>=0.95'").code, 4);
  output_of("spinlab compare a b --metric op_latency_mean_ns --require 'ratio>1.9' --require 'ratio<2.1'");
  EXPECT_THAT(refusal_of("spinlab compare a b --metric opps"), HasSubstr("did you mean 'ops'"));
  EXPECT_THAT(refusal_of("spinlab compare a absent"), HasSubstr("'absent' is not a folder"));
}

TEST_F(Gates, CompareSeesAParameterWhateverItsName) {
  output_of(
      "for n in 1 2; do sed \"s/passes: 1}$/passes: 1, ranges: $n}/; /^baseline/d\" e.yaml > $n.yaml && "
      "spinlab run $n.yaml --out $n || exit; done");
  EXPECT_EQ(Json::parse(output_of("spinlab compare 1 2 --format json"))["changed"],
            Json::parse(R"([{"key": "workload.ranges", "before": 1, "after": 2}])"));
}

TEST_F(Gates, AnExchangedPartIsOneChangeAndANewAxisStillPairs) {
  output_of("spinlab run e.yaml --out a && spinlab run e.yaml --set machine=m1 --sweep threads=1,2 --out b");
  const Json json = Json::parse(output_of("spinlab compare a b --format json"));
  EXPECT_EQ(json["changed"][0], Json({{"key", "machine"}, {"before", "toy"}, {"after", "m1"}}));
  EXPECT_THAT(json["changed"].dump(), Not(HasSubstr("machine.")));
  EXPECT_EQ(json["points"].size(), 2);
  EXPECT_EQ(json["only_after"].size(), 2);
  const Json same = Json::parse(output_of("spinlab compare a a --format json"));
  EXPECT_EQ(same["changed"], Json::array());
  EXPECT_EQ(same["points"][0]["ratio_ci95"], 0);
}

}  // namespace
}  // namespace spinlab
