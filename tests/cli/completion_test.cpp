#include "cli/program.h"

namespace spinlab {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Completion : public ProgramTest {
 protected:
  // What Tab offers at the end of the line, called as bash calls it.
  std::string offers(const std::string& line) {
    folder.write("tab", "source '" SPINLAB_SOURCE_DIR "/tools/completion/spinlab.bash'\n" +
                            ("COMP_LINE='" + line + "'\n") + R"(
      COMP_POINT=${#COMP_LINE}
      _spinlab spinlab "${COMP_LINE##*[ =]}"
      printf %s "${COMPREPLY[*]}")");
    return output_of("bash tab");
  }
};

TEST_F(Completion, OffersCommandsAndTheirFlags) {
  EXPECT_EQ(offers("spinlab t"), "trace teach");
  EXPECT_EQ(offers("spinlab --v"), "--version");
  EXPECT_EQ(offers("spinlab run ttas --s"), "--set --sweep --shard");
  EXPECT_EQ(offers("spinlab trace --o"), "--output");
}

TEST_F(Completion, OffersBundledNamesBesideTheUsersFiles) {
  folder.write("tt mine.yaml", "");
  EXPECT_EQ(offers("spinlab run --dry-run --jobs 2 tt"), "ttas tt mine.yaml");
  EXPECT_EQ(offers(R"(spinlab run tt\ m)"), "tt mine.yaml");
  EXPECT_EQ(offers("spinlab teach me"), "mesi");
  EXPECT_EQ(offers("spinlab gr"), "grade");
  EXPECT_EQ(offers("spinlab comp"), "compare");
  EXPECT_EQ(offers("spinlab grade 4"), "4-backoff");
  EXPECT_EQ(offers("spinlab grade 4-backoff --format m"), "markdown");
  EXPECT_EQ(offers("spinlab list l"), "locks lessons");
  EXPECT_EQ(offers("spinlab show lock mc"), "mcs");
  EXPECT_THAT(offers("spinlab show schema "), AllOf(HasSubstr("machine"), HasSubstr("lesson")));
}

TEST_F(Completion, OffersTheValuesOfAFlag) {
  EXPECT_EQ(offers("spinlab run --format "), "table csv json markdown");
  EXPECT_EQ(offers("spinlab calibrate m.csv --like to"), "toy");
  EXPECT_EQ(offers("spinlab run --set thr"), "threads=");
  EXPECT_EQ(offers("spinlab run --set machine=to"), "toy");
  EXPECT_EQ(offers("spinlab run --sweep lock=tas,mc"), "tas,mcs");
}

TEST_F(Completion, LearnsArgumentsKeysAndMetricsFromTheProgram) {
  EXPECT_EQ(offers("spinlab check --memory sc mc"), "mcs");
  EXPECT_EQ(offers("spinlab check mcs --workload ping"), "ping-pong");
  EXPECT_EQ(offers("spinlab search fleet"), "fleet-backoff");
  EXPECT_THAT(offers("spinlab validate counter lockh"), HasSubstr("lockhammer"));
  EXPECT_EQ(offers("spinlab search --vary machine.coherence.arb"), "machine.coherence.arbitration=");
  EXPECT_EQ(offers("spinlab run --set kernel.preempt=la"), "lazy");
  EXPECT_EQ(offers("spinlab run --sweep start=calm,s"), "calm,stampede");
  EXPECT_EQ(offers("spinlab sensitivity --only kernel.page_f"), "kernel.page_fault");
  EXPECT_EQ(offers("spinlab search --maximize fair"), "fairness");
  EXPECT_EQ(offers("spinlab search --match spin"), "spin_share=");
}

TEST_F(Completion, LeavesOtherPathsToBash) {
  EXPECT_EQ(offers("spinlab run --out "), "");
  EXPECT_EQ(offers("spinlab calibrate "), "");
}

}  // namespace
}  // namespace spinlab
