#include <nlohmann/json.hpp>

#include "cli/program.h"

namespace spinlab {
namespace {

using testing::HasSubstr;

class Measure : public ProgramTest {};

TEST_F(Measure, AnEmittedProgramsFiguresComeBackBesideSimulatedOnes) {
  const auto points = nlohmann::json::parse(output_of(R"(
    spinlab measure --set machine=toy --set threads=1 --set iterations=1000 --sweep lock=tas,mcs --emit bench.cpp &&
    c++ -std=c++17 -Wall -Wextra -Werror -pthread -o bench bench.cpp && ./bench >figures.csv &&
    spinlab measure --from figures.csv --format json)"))["points"];
  ASSERT_EQ(points.size(), 2);
  EXPECT_EQ(points[1]["params"]["lock"], "mcs");
  EXPECT_EQ(points[1]["status"], "ok");
  EXPECT_EQ(points[1]["metrics"]["ops"], 1000 * points[1]["repeats"].size());
  EXPECT_GT(points[1]["simulated"]["ops_per_s"], 0);
}

TEST_F(Measure, ABrokenLockGivesItsExitCodeAndLeavesNoFile) {
  const Outcome outcome = shell(R"(mkdir temporary
    echo 'code: "acquire() {} release() {}"' >none.yaml
    echo 'code: "lock l; loop() { acquire(l); sleep(1ms); release(l); }"' >nap.yaml
    TMPDIR=$PWD/temporary spinlab measure --set machine=toy --set threads=2 --set lock=none.yaml --set workload=nap.yaml)");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("broken: two holders"));
  EXPECT_EQ(output_of("ls -A temporary"), "");
}

TEST_F(Measure, ASignalEndsTheCompilerAndLeavesNoFile) {
  // This compiler says that it has started, and then stays.
  EXPECT_EQ(output_of(R"(mkdir temporary; mkfifo started
    echo 'echo $$ >started; exec sleep 60' >compiler
    TMPDIR=$PWD/temporary CXX="sh compiler" spinlab measure --set machine=toy --set threads=1 &
    read compiler <started; kill -TERM $!; wait $!; echo $?
    ls -A temporary; ps -o stat= -p $compiler | grep -v Z || true)"),
            "143\n");
}

const std::string one_repeat =
    R"(printf '%s\n' point,program,threads,cpus,repeat,ops,nanoseconds,fairness,cpu_share,status \
    all,p0,1,1,1,$ops,1000000,1,1,ok >figures.csv
    spinlab measure --from figures.csv --set machine=toy --set threads=1 --set duration=20us --out d)";

TEST_F(Measure, EarlierMeasurementsAreKept) {
  output_of("ops=500; " + one_repeat + " && cp -R d first && ops=700 && " + one_repeat);
  output_of("diff -r first d/superseded-1 && grep -q ,700, d/repeats.csv");
}

TEST_F(Measure, AUsersOwnFileOrAnUnwritableFolderIsFoundBeforeMeasuring) {
  const std::string measure = "CXX=./absent spinlab measure --set machine=toy --set threads=1 --out ";
  folder.write("d/measured.csv", "mine\n");
  EXPECT_THAT(refusal_of(measure + "d"), HasSubstr("will not overwrite 'd/measured.csv'"));
  EXPECT_EQ(folder.read("d/measured.csv"), "mine\n");
  EXPECT_THAT(shell(measure + "/proc/self").err,
              testing::AllOf(HasSubstr("/proc/self"), testing::Not(HasSubstr("compiler"))));
}

TEST_F(Measure, AMissingCompilerIsNamed) {
  const Outcome outcome = shell("CXX=./absent spinlab measure --set machine=toy --set threads=1");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.err, HasSubstr("needs a C++17 compiler"));
}

}  // namespace
}  // namespace spinlab
