#include <nlohmann/json.hpp>
#include <set>

#include "cli/program.h"

namespace spinlab {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using Validate = ProgramTest;

TEST_F(Validate, PrintsRowsTargetsAndTheCrossValidatedError) {
  const auto file = nlohmann::json::parse(output_of(
      "spinlab validate --quick desktop-spinlocks lockhammer-zen --set iterations=10 --format json"));
  std::set<std::string> studies;
  for (const auto& row : file.at("rows")) {
    studies.insert(row.at("study").get<std::string>());
    EXPECT_TRUE(row.at("case").is_string() && row.at("within_target").is_boolean()) << row;
    EXPECT_TRUE(row.at("measured") > 0 && row.at("simulated") > 0) << row;
    EXPECT_EQ(row.at("role"), "fitted");
  }
  EXPECT_THAT(studies, testing::ElementsAre("desktop-spinlocks", "lockhammer-zen"));
  EXPECT_EQ(file.at("targets").size(), 4);
  EXPECT_GT(file.at("cross_validated").at("host_left_out").at("median"), 0);
}

TEST_F(Validate, TheSeedReachesEveryRun) {
  const std::string command = "spinlab validate cas-bench --set duration=20us --format csv --set seed=";
  EXPECT_EQ(output_of(command + "5"), output_of(command + "5"));
  EXPECT_NE(output_of(command + "5"), output_of(command + "6"));
}

TEST_F(Validate, AWhatIfThatMissesIsAResultAndNotAFailure) {
  EXPECT_THAT(output_of("spinlab validate apple-m1 --quick --set workload.call_time=1ms"),
              HasSubstr("0 of 2, 2 fitted  MISS"));
}

TEST_F(Validate, SavesTheSameBytesWhateverTheJobs) {
  const std::string command = "spinlab validate llsc-against-lse --quick --set duration=100us ";
  output_of(command + "--jobs 1 --out saved");
  EXPECT_EQ(output_of(command + "--jobs 3 --format json"), folder.read("saved/results.json"));
  EXPECT_THAT(folder.read("saved/results.csv"),
              StartsWith("study,case,measured,simulated,role,within_target,"));
  EXPECT_THAT(folder.read("saved/report.html"), HasSubstr("LWLock on exclusives"));
}

TEST_F(Validate, RefusesBadInputBeforeItRuns) {
  EXPECT_THAT(refusal_of("spinlab validate lockhamer"), HasSubstr("did you mean 'lockhammer'"));
  EXPECT_THAT(refusal_of("spinlab validate --set thraeds=2"), HasSubstr("did you mean 'threads'"));
  EXPECT_THAT(refusal_of("spinlab validate --quick --full"), HasSubstr("not both"));
  EXPECT_THAT(refusal_of("spinlab validate --out ''"), HasSubstr("name is empty"));
  EXPECT_THAT(refusal_of("spinlab run --set machine=toy --out ran >/dev/null && spinlab validate --out ran"),
              HasSubstr("results of `spinlab run`"));
  EXPECT_THAT(refusal_of("mkdir mine && echo notes >mine/report.html && spinlab validate --out mine"),
              HasSubstr("report.html"));
  EXPECT_EQ(folder.read("mine/report.html"), "notes\n");
}

}  // namespace
}  // namespace spinlab
