#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace spinlab {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Uncertain : public ProgramTest {
 protected:
  Uncertain() {
    folder.write("race.yaml", R"(
machine: toy
warmup: 2us
duration: 100us
replicas: 2
workload: {use: critical-section, think: 200ns, ranges: {hold: 20ns..400ns}}
sweep: {lock: [tas, mcs]}
baseline: {lock: tas}
)");
  }

  const std::string sensitivity = "spinlab sensitivity race.yaml --only workload --draws 4";
  const std::string search = "spinlab search race.yaml --vary workload.hold=10ns..1us --until 'ops_per_s<2M'";
};

TEST_F(Uncertain, SensitivitysNominalFiguresAreThoseOfRun) {
  const Outcome run = shell("spinlab run race.yaml --format json");
  const json point = json::parse(output_of(sensitivity + " --format json"))["points"][1];
  EXPECT_EQ(point["params"], json({{"lock", "mcs"}}));
  EXPECT_EQ(point["speedup"]["nominal"], json::parse(run.out)["points"][1]["metrics"]["speedup"]);
  EXPECT_LT(point["ops_per_s"]["low"], point["ops_per_s"]["nominal"]);
  EXPECT_THAT(point["keys"][0]["key"].get<std::string>(), HasSubstr("workload."));
}

TEST_F(Uncertain, SensitivityResumesAndItsShardsMergeToTheSameBytes) {
  const std::string whole = output_of(sensitivity + " --jobs 1 --out whole");
  EXPECT_THAT(whole, AllOf(HasSubstr("verdict"), HasSubstr("own error")));

  output_of("cp -r whole torn && head -c 9000 whole/runs.jsonl > torn/runs.jsonl");
  const Outcome resumed = shell(sensitivity + " --jobs 3 --out torn && diff -r whole torn");
  EXPECT_THAT(resumed.err, HasSubstr("Resuming"));
  EXPECT_EQ(resumed.out, whole);

  output_of(sensitivity + " --shard 0/2 --out a");
  EXPECT_THAT(refusal_of("spinlab merge a --out all"), HasSubstr("shard 1/2 is missing"));
  output_of(sensitivity + " --shard 1/2 --out b --set threads=2");
  EXPECT_THAT(refusal_of("spinlab merge a b --out all"), HasSubstr("does not match"));
  output_of(sensitivity + " --shard 1/2 --out c");
  EXPECT_EQ(output_of("spinlab merge c a --out all && diff -r whole all"), whole);
}

TEST_F(Uncertain, ADamagedRunIsToldOfAndMadeAgain) {
  output_of(sensitivity +
            " --out d && cp -R d whole && sed '3s/metrics/metric/' whole/runs.jsonl >d/runs.jsonl");
  EXPECT_THAT(shell(sensitivity + " --out d").err,
              AllOf(HasSubstr("edited or damaged"), HasSubstr("Ran 1 in")));
  output_of("diff -r whole d");
}

TEST_F(Uncertain, AnotherQuestionReusesTheRunsAndKeepsTheOldAnswer) {
  output_of(sensitivity + " --out d && cp -R d first");
  EXPECT_THAT(shell("spinlab sensitivity race.yaml --only workload --draws 2 --out d").err,
              HasSubstr("Ran 0 in"));
  output_of("diff -r first d/superseded-1");
}

TEST_F(Uncertain, ADryRunListsTheKeysAndTheCost) {
  const Outcome plan = shell(sensitivity + " --dry-run --out none && ! test -e none");
  EXPECT_EQ(plan.code, 0);
  EXPECT_THAT(plan.out, AllOf(HasSubstr("20ns..400ns"), Not(HasSubstr("workload.think"))));
  EXPECT_THAT(plan.err, HasSubstr("of CPU time"));
  EXPECT_THAT(shell(search + " --dry-run").err, HasSubstr("of CPU time"));
}

TEST_F(Uncertain, SearchGivesThePointsThatRunDoesAndResumes) {
  const std::string printed = output_of(search + " --format json --out edge");
  const json found = json::parse(printed);
  const json run =
      json::parse(output_of("spinlab run race.yaml --format json --set seed=" + found["seed"].dump() +
                            " --set workload.hold=" + found["found"]["workload.hold"].dump() + "ns"));
  EXPECT_EQ(found["points"], run["points"]);
  EXPECT_EQ(json::parse(output_of("spinlab run edge/experiment.yaml --format json"))["points"],
            run["points"]);

  const Outcome again = shell(search + " --format json --out edge");
  EXPECT_EQ(again.out, printed);
  EXPECT_THAT(again.err, HasSubstr("Ran 0 "));
  EXPECT_THAT(output_of(search + " --format csv --out edge"), testing::StartsWith("lock,workload.hold,"));
}

TEST_F(Uncertain, FindingNothingIsAnAnswer) {
  const json found = json::parse(
      output_of("spinlab search race.yaml --vary threads=1..4 --until 'ops_per_s<1' --format json"));
  EXPECT_EQ(found["found"], nullptr);
  EXPECT_EQ(found["points"], json::array());
}

TEST_F(Uncertain, BothSayWhereALockBrokeAndExitWith3) {
  folder.write("broken.yaml", R"(
machine: toy
iterations: 20
replicas: 2
lock:
  params: {limit: 9}
  ranges: {limit: 1..9}
  code: 'shared word; acquire() { if (thread_id() < limit) while (swap(word, 1)) pause(); } release() { store(word, 0); }'
)");
  const Outcome searched =
      shell("spinlab search broken.yaml --set lock.limit=1 --vary threads=1..4 --maximize ops_per_s");
  EXPECT_EQ(searched.code, 3) << searched.err;
  EXPECT_THAT(searched.out, testing::AllOf(HasSubstr("lock broke"), HasSubstr("threads=2")));
  EXPECT_THAT(searched.err, HasSubstr("--set threads=2"));
  const Outcome analysis = shell("spinlab sensitivity broken.yaml --only lock --draws 0");
  EXPECT_EQ(analysis.code, 3) << analysis.err;
  EXPECT_THAT(analysis.err, HasSubstr("lock.limit at 1"));
}

TEST_F(Uncertain, SensitivityKeepsTheNotesOfRunAndGivesNoVerdictOnAShortWindow) {
  const std::string slow = sensitivity + " --set workload.think=80us";
  EXPECT_THAT(output_of(slow),
              AllOf(HasSubstr("no verdict"), HasSubstr("short-window"), Not(HasSubstr("holds:"))));
  const json point = json::parse(output_of(slow + " --format json"))["points"][1];
  EXPECT_EQ(point["verdict"], nullptr);
  EXPECT_EQ(point["notes"][0]["kind"], "short-window");
}

TEST_F(Uncertain, NeitherWritesOverOtherFiles) {
  output_of("spinlab run race.yaml --out ran && mkdir mine && echo notes > mine/runs.jsonl");
  EXPECT_THAT(refusal_of(sensitivity + " --out ran"), HasSubstr("holds the results of `spinlab run`"));
  EXPECT_THAT(refusal_of(search + " --out mine"), HasSubstr("will not overwrite"));
  EXPECT_EQ(folder.read("mine/runs.jsonl"), "notes\n");
}

}  // namespace
}  // namespace spinlab
