#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace spinlab {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

class Printing : public ProgramTest {
 protected:
  Printing() {
    folder.write("e.yaml", R"(machine: toy
warmup: 10us
duration: 200us
workload:
  code: |
    lock guard;
    loop() { take_role("worker"); count("steps", 2); acquire(guard); work(105ns); release(guard); }
)");
  }
};

TEST_F(Printing, AWarningIsToldOnceAndStandsInTheJson) {
  folder.write("w.yaml", R"(machine: toy
iterations: 5
workload:
  params: {mode: plain}
  code: 'loop() { work(100ns); if (mode == "fancy") fence(); }'
)");
  const Outcome outcome = shell("spinlab run w.yaml --sweep threads=1,2 --format json");
  EXPECT_THAT(outcome.err, testing::StartsWith("warning: w.yaml:"));
  EXPECT_EQ(outcome.err.rfind("warning"), 0);
  const Json warnings = Json::parse(outcome.out)["warnings"];
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_THAT(outcome.err, HasSubstr(warnings[0].get<std::string>()));
}

TEST_F(Printing, JsonHasEachReplicaWithItsSeriesAndTheProgramsOwnMetrics) {
  const Json point = Json::parse(output_of("spinlab run e.yaml --set lock=mcs --format json"))["points"][0];
  int ops = 0;
  for (const Json& replica : point["replicas"]) {
    const Json& series = replica["series"];
    EXPECT_EQ(series["step_ns"].get<double>() * series["ops"].size(), 200'000);
    for (const int in_step : series["ops"]) ops += in_step;
  }
  EXPECT_EQ(point["metrics"]["ops"], ops);
  EXPECT_EQ(point["roles"]["worker"]["ops"], ops);
  EXPECT_NEAR(point["counters"]["steps"]["per_op"].get<double>(), 2, 0.02);
  const Json alone =
      Json::parse(output_of("spinlab run e.yaml --set lock=mcs --replica 3 --format json"))["points"][0];
  EXPECT_EQ(point["replicas"][3]["start"], "stampede");
  EXPECT_EQ(point["replicas"][3]["ops_per_s"], alone["metrics"]["ops_per_s"]);
}

TEST_F(Printing, ColumnsChooseTheMetricsAndTheirOrder) {
  const std::string run = "spinlab run e.yaml --sweep lock=mcs --columns lock,roles.worker.threads,ops/s";
  EXPECT_THAT(output_of(run), AllOf(ContainsRegex("\nlock +roles.worker.threads +ops_per_s\nmcs +4.00 "),
                                    Not(HasSubstr("fairness"))));
  EXPECT_THAT(output_of(run + " --format csv"),
              testing::StartsWith(
                  "lock,status,reason,regime,roles.worker.threads,ops_per_s,notes,model\nmcs,ok,,steady,4,"));
  EXPECT_THAT(refusal_of(run + ",fareness"),
              AllOf(HasSubstr("did you mean 'fairness'?"), HasSubstr("counters.steps.total")));
}

TEST_F(Printing, APipeGetsEveryColumn) {
  const std::string table = output_of("spinlab run e.yaml --sweep machine.coherence.arbitration=random");
  EXPECT_THAT(table, AllOf(HasSubstr("worker ops/s"), HasSubstr("fairness"), Not(HasSubstr("Left out"))));
}

TEST_F(Printing, ASpeedupHasItsIntervalAndAZeroIsPrinted) {
  folder.write("p.yaml", R"(machine: toy
duration: 400us
cases: {calm: {}, stopped: {events: [{at: 2100us, preempt: holder, for: 10us}]}}
baseline: {case: calm}
)");
  EXPECT_THAT(output_of("spinlab run p.yaml"), AllOf(ContainsRegex("speedup +\\+-95%.*preempted/op"),
                                                     ContainsRegex("\ncalm [^\n]* 0(\n|  )")));
}

TEST_F(Printing, TheCsvNamesItsModelAndTheUnitOfASweptTime) {
  const std::string version = output_of("spinlab --version");
  EXPECT_THAT(output_of("spinlab run --set machine=toy --set duration=50us --sweep workload.hold=0,1us "
                        "--sweep threads=2 --format csv"),
              AllOf(HasSubstr(",model,workload.hold_unit\n0,2,"), HasSubstr("\n1000,2,"),
                    testing::EndsWith(version.substr(version.find("model ") + 6, 16) + ",ns\n")));
}

TEST_F(Printing, EveryCommandPrintsMarkdown) {
  for (const std::string command : {"run e.yaml", "run e.yaml --sweep threads=2 --dry-run", "explain e.yaml",
                                    "list locks", "sensitivity e.yaml --only machine.topology --draws 0",
                                    "search e.yaml --vary threads=1,2 --maximize ops_per_s"})
    EXPECT_THAT(output_of("spinlab " + command + " --format markdown"), ContainsRegex("\n\\| --[-:] \\|"))
        << command;
}

TEST_F(Printing, ANoteStandsInEveryFormat) {
  const std::string run = "spinlab run --set machine=toy --set workload.think=15ms --set duration=20ms";
  EXPECT_THAT(output_of(run), HasSubstr("short-window: the 20ms window is too short"));
  EXPECT_THAT(output_of(run + " --format csv"), HasSubstr(",short-window,"));
  EXPECT_EQ(Json::parse(output_of(run + " --format json"))["points"][0]["notes"][0]["kind"], "short-window");
}

TEST_F(Printing, FindingsLeadWithABrokenLockAndDoNotPraiseIt) {
  folder.write("none.yaml", "code: 'acquire() {} release() {}'\n");
  const Outcome outcome =
      shell("spinlab explain e.yaml --sweep lock=none.yaml,tas,mcs --sweep threads=1,2 --format json");
  const Json findings = Json::parse(outcome.out)["findings"];
  EXPECT_THAT(findings[0].get<std::string>(), HasSubstr("at lock=none.yaml threads=2 (broken"));
  EXPECT_THAT(findings[1].get<std::string>(), Not(HasSubstr("none.yaml")));
}

TEST_F(Printing, SharesLeaveOutCpusThatHaveNoThread) {
  const Json point =
      Json::parse(output_of("spinlab explain e.yaml --set threads=2 --format json"))["points"][0];
  EXPECT_NEAR(point["time_shares"]["idle"].get<double>(), 0, 1e-9);
}

}  // namespace
}  // namespace spinlab
