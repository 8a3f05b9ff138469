#include "cli/program.h"

namespace spinlab {
namespace {

using testing::HasSubstr;

class CalibrateCommand : public ProgramTest {
 protected:
  void SetUp() override { output_of(R"(printf ',,,\n40,,,\n120,120,,\n120,120,40,\n' > 'my matrix.csv')"); }
};

TEST_F(CalibrateCommand, WritesAMachineThatRunsAndReproducesTheMatrix) {
  const std::string report = output_of("spinlab calibrate 'my matrix.csv' -o m.yaml");
  EXPECT_THAT(report, HasSubstr("Found 4 CPUs, 4 cores, 2 clusters and 1 socket."));
  EXPECT_THAT(
      output_of(
          "spinlab run --set machine=m.yaml --set workload=ping-pong --set home=0 --set duration=100us"),
      HasSubstr("25.0M"));
}

TEST_F(CalibrateCommand, AnotherMachinesFiguresBecomeEstimates) {
  output_of("spinlab calibrate 'my matrix.csv' --like graviton2 -o m.yaml");
  EXPECT_THAT(folder.read("m.yaml"), HasSubstr("estimated: as on graviton2"));
  EXPECT_THAT(folder.read("m.yaml"), testing::Not(HasSubstr("sourced")));
}

TEST_F(CalibrateCommand, SaysWhatItBorrowedAndTakesWhatTheUserKnows) {
  const std::string command = "spinlab calibrate 'my matrix.csv' --like xeon-8375c -o m.yaml";
  EXPECT_THAT(output_of(command),
              testing::AllOf(HasSubstr("borrowed from xeon-8375c"), HasSubstr("pause 34")));
  const std::string report =
      output_of(command + " --set 'pause=160 cycles' --set machine.coherence.tenure=9ns");
  EXPECT_THAT(report, testing::Not(testing::AnyOf(HasSubstr("pause 34"), HasSubstr("pause 160"),
                                                  HasSubstr("tenure 9"))));
  EXPECT_THAT(folder.read("m.yaml"),
              testing::ContainsRegex("pause: 160 cycles.*tenure: 9ns.*ice-lake.pause: .sourced"));
  EXPECT_THAT(refusal_of(command + " --set topology.hop=1ns"),
              HasSubstr("the matrix decides 'topology.hop'"));
  EXPECT_THAT(refusal_of(command + " --set pause=long"), HasSubstr("--set pause=long"));
}

TEST_F(CalibrateCommand, IsNamedByTheErrorForAnUnknownMachine) {
  EXPECT_THAT(refusal_of("spinlab run --set machine=power9"),
              testing::AllOf(HasSubstr("spinlab calibrate"), HasSubstr("spinlab probe")));
}

TEST_F(CalibrateCommand, RefittingAFileKeepsItsDescriptionAndSources) {
  output_of(
      "spinlab show machine graviton2 > m.yaml && spinlab calibrate 'my matrix.csv' --like m.yaml -o m.yaml");
  EXPECT_THAT(folder.read("m.yaml"), HasSubstr("description: AWS Graviton2"));
  EXPECT_THAT(folder.read("m.yaml"), HasSubstr("sourced"));
  EXPECT_THAT(folder.read("m.yaml"), HasSubstr("fitted: to my matrix.csv"));
}

TEST_F(CalibrateCommand, WarnsOfAGuessedArchitectureAndTakesAGivenOne) {
  EXPECT_THAT(output_of("spinlab calibrate 'my matrix.csv' -o m.yaml 2>&1"), HasSubstr("arm is a guess"));
  EXPECT_THAT(output_of("spinlab calibrate 'my matrix.csv' --architecture x86 -o m.yaml 2>&1"),
              testing::Not(HasSubstr("guess")));
  EXPECT_THAT(folder.read("m.yaml"), HasSubstr("architecture: x86"));
  EXPECT_THAT(refusal_of("spinlab calibrate 'my matrix.csv' --architecture x86 --like m1 -o m.yaml"),
              HasSubstr("'m1', which is arm, not x86"));
}

TEST_F(CalibrateCommand, NeverOverwritesTheMatrix) {
  EXPECT_THAT(refusal_of("spinlab calibrate 'my matrix.csv' -o './my matrix.csv'"),
              HasSubstr("would overwrite the input"));
}

TEST_F(CalibrateCommand, ABadMatrixLeavesTheOldFile) {
  EXPECT_THAT(refusal_of("echo old > m.yaml; echo words > bad.csv; spinlab calibrate bad.csv -o m.yaml"),
              HasSubstr("bad.csv: found no matrix"));
  EXPECT_EQ(folder.read("m.yaml"), "old\n");
}

TEST_F(CalibrateCommand, AMissingFolderIsRefusedBeforeAnyWork) {
  EXPECT_THAT(refusal_of("spinlab calibrate 'my matrix.csv' -o no/m.yaml"),
              HasSubstr("its folder does not exist"));
  EXPECT_THAT(refusal_of("spinlab probe -o no/m.yaml"), HasSubstr("its folder does not exist"));
}

}  // namespace
}  // namespace spinlab
