#include "cli/program.h"

namespace spinlab {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

// Logs each job, refuses what Slurm would, and runs the job's tasks at once.
constexpr const char* mock_sbatch = R"sh(#!/bin/bash
set -eu
array=${SBATCH_ARRAY_INX:-}
echo "$*" >>jobs
while [[ $1 == -* ]]; do
  if [[ $1 == --array=* ]]; then array=${1#*=}; fi
  shift
done
list=${array%\%*}
for range in ${list//,/ }; do
  ((${range#*-} < MAX_ARRAY_SIZE)) || { echo "Invalid job array specification" >&2 && exit 1; }
  for index in $(seq "${range%-*}" "${range#*-}"); do SLURM_ARRAY_TASK_ID=$index "$@" >>log 2>&1; done
done
if [[ -z $list ]]; then "$@" >>log 2>&1 || true; fi
echo "$(wc -l <jobs);cluster"
)sh";

class Slurm : public ProgramTest {
 protected:
  Slurm() {
    folder.write("mock/sbatch", mock_sbatch);
    folder.write("mock/scontrol", "#!/bin/sh\necho \"MaxArraySize            = $MAX_ARRAY_SIZE\"\n");
    folder.write("e.yaml", "machine: toy\niterations: 2\nreplicas: 1\nsweep: {seed: [1, 2, 3, 4, 5]}\n");
    output_of("chmod +x mock/*");
  }

  static std::string sweep(int max_array_size, const std::string& options) {
    return "PATH=$PWD/mock:$PATH MAX_ARRAY_SIZE=" + std::to_string(max_array_size) +
           " '" SPINLAB_SOURCE_DIR "/tools/slurm/sweep' 5 out " + options + " -- e.yaml";
  }

  std::string job(int number) { return output_of("sed -n " + std::to_string(number) + "p jobs"); }

  void expect_the_results_of_one_run() {
    EXPECT_EQ(output_of("spinlab run e.yaml --format json"), folder.read("out/results.json"));
  }
};

TEST_F(Slurm, ALimitOnRunningTasksGoesToTheTasksAlone) {
  EXPECT_EQ(output_of(sweep(1001, "--time=30 --array %2")), "2\n");
  EXPECT_THAT(job(1), AllOf(HasSubstr("--array=0-4%2 "), HasSubstr("--time=30")));
  EXPECT_THAT(job(2), AllOf(Not(HasSubstr("--array")), HasSubstr("--time=30"), HasSubstr("afterany:1 ")));
  expect_the_results_of_one_run();
}

TEST_F(Slurm, ShardsPastMaxArraySizeGoIntoMoreArraysThatKeepTheLimit) {
  EXPECT_EQ(output_of(sweep(2, "--array=%1")), "4\n");
  EXPECT_THAT(job(2), AllOf(HasSubstr("--array=0-1%1 "), HasSubstr("afterany:1 "), HasSubstr("/2+%a.log")));
  EXPECT_THAT(job(3), HasSubstr("--array=0%1 "));
  EXPECT_THAT(job(4), HasSubstr("afterany:1:2:3 "));
  expect_the_results_of_one_run();
}

TEST_F(Slurm, AUsersArrayPicksShards) {
  output_of(sweep(3, "-a0-4:2"));
  EXPECT_EQ(output_of("ls out/shards"), "0\n2\n4\n");
  EXPECT_THAT(job(2), Not(HasSubstr("--dependency")));
  output_of("SBATCH_ARRAY_INX=3,1 " + sweep(1001, ""));
  EXPECT_THAT(job(4), HasSubstr("--array=1,3 "));
  expect_the_results_of_one_run();
}

TEST_F(Slurm, TheMergeJudgesASpeedupThatNoShardCan) {
  output_of(sweep(1001, "") + " --set 'baseline={seed: 1}' --require 'speedup>=100'");
  EXPECT_THAT(folder.read("out/report.html"), HasSubstr("against speedup>=100"));
}

TEST_F(Slurm, ABadArrayIsRefusedBeforeAnyJob) {
  EXPECT_THAT(refusal_of(sweep(1001, "--array=0-5")), HasSubstr("from 0 to 4"));
  EXPECT_THAT(refusal_of(sweep(1001, "--array=all")), HasSubstr("found 'all'"));
  EXPECT_THAT(refusal_of(sweep(1001, "--array=%0")), HasSubstr("above 0"));
  EXPECT_THAT(refusal_of(sweep(0, "")), HasSubstr("no job arrays"));
  output_of("test ! -e jobs");
}

}  // namespace
}  // namespace spinlab
