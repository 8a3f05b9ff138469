#include <gtest/gtest.h>

#include <vector>

#include "commands/validate/grading.h"

namespace spinlab {
namespace {

TEST(SchedulerStudy, MeetsItsTargetsAgainstRealKernels) {
  std::vector<Study> studies = load_studies({"scheduler"}, {});
  simulate_rows(studies, {}, {.sets = {"replicas=2"}});
  const std::vector<Verdict> verdicts = verdicts_of(studies);
  ASSERT_EQ(verdicts.size(), 3);
  for (const Verdict& verdict : verdicts)
    EXPECT_TRUE(verdict.met) << verdict.target << ": " << verdict.result;
}

}  // namespace
}  // namespace spinlab
