#include "cli/program.h"

namespace spinlab {
namespace {

using TeachCommand = ProgramTest;

TEST_F(TeachCommand, SaysWhatItSimulatesBeforeAPageIsWritten) {
  // The curve fails as it runs, so the message must have come first.
  folder.write("lesson.yaml", R"(
title: t
experiment: {machine: toy, threads: 2, warmup: 0, duration: 1us}
curve:
  title: More cores
  experiment: {machine: toy, sweep: {threads: [1, 2]}, workload: {code: "shared w; loop() { work(1ns / load(w)); }"}}
)");
  EXPECT_THAT(refusal_of("spinlab teach lesson.yaml --html page.html"),
              testing::ContainsRegex("Simulating the closing curve, 'More cores'.*division by zero"));
}

TEST_F(TeachCommand, ReadsALessonFromAPipe) {
  EXPECT_THAT(output_of("spinlab show lesson missing-barrier | spinlab teach /dev/stdin"),
              testing::HasSubstr("is broken under c11"));
}

}  // namespace
}  // namespace spinlab
