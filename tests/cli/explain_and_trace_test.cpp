#include "cli/program.h"

namespace spinlab {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;

const std::string quick = " --set machine=toy --set warmup=20us --set duration=200us ";
const std::string write_broken =
    "echo \"lock: {code: 'shared w; acquire() { load(w); } release() { store(w, 0); }'}\" > broken.yaml; ";

using ExplainCommand = ProgramTest;
using TraceCommand = ProgramTest;

TEST_F(ExplainCommand, PrintsTheSameWithAnyJobs) {
  const std::string command = "spinlab explain" + quick + "--sweep lock=tas,mcs --jobs ";
  const std::string text = output_of(command + "1");
  EXPECT_THAT(text, AllOf(ContainsRegex("lock +tas +mcs"), HasSubstr("In short")));
  EXPECT_EQ(output_of(command + "3"), text);
}

TEST_F(ExplainCommand, ExitsAsRunDoesWhenALockBreaks) {
  const Outcome outcome = shell(write_broken + "spinlab explain broken.yaml --format json" + quick);
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.out, HasSubstr(R"("status": "broken")"));
  EXPECT_THAT(outcome.err, HasSubstr("Replay it with"));
}

TEST_F(TraceCommand, SuggestsACommandThatPicksOnePoint) {
  const std::string refusal =
      refusal_of("echo 'sweep: {threads: [1, 2]}' > two.yaml; spinlab trace two.yaml -o t.json" + quick);
  EXPECT_THAT(refusal, HasSubstr("has 2 points"));
  output_of(refusal.substr(refusal.find("spinlab trace")));
  EXPECT_THAT(folder.read("trace.json"), HasSubstr("\"CPU 1\""));
}

TEST_F(TraceCommand, WarnsWhenItCutsATrace) {
  EXPECT_THAT(shell("spinlab trace --set machine=toy --for 20ms --max-mb 1 -o t.json").err,
              HasSubstr("cut short"));
  EXPECT_LE(folder.read("t.json").size(), 1'000'000);
}

TEST_F(TraceCommand, StillWritesTheTraceWhenALockBreaks) {
  EXPECT_EQ(shell(write_broken + "spinlab trace broken.yaml -o t.json" + quick).code, 3);
  EXPECT_THAT(folder.read("t.json"), HasSubstr("spin on guard"));
}

TEST_F(TraceCommand, NamesTheFlagThatIsWrong) {
  EXPECT_THAT(refusal_of("spinlab trace --for 5 -o t.json"), HasSubstr("--for 5"));
  EXPECT_THAT(refusal_of("spinlab trace -o nowhere/t.json"),
              HasSubstr("-o nowhere/t.json: its folder does not exist"));
}

TEST_F(TraceCommand, LosesNoFileWhenItRefuses) {
  refusal_of("echo 'machine: toy' > mine.yaml; spinlab trace mine.yaml -o ./mine.yaml");
  refusal_of("spinlab trace --at-preemption -o mine.yaml" + quick);
  EXPECT_EQ(folder.read("mine.yaml"), "machine: toy\n");
}

}  // namespace
}  // namespace spinlab
