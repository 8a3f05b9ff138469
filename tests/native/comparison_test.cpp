// Reading measured figures, and putting them beside simulated ones.
#include "commands/measure/comparison.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "commands/measure/jobs.h"
#include "native/runtime/host.h"
#include "support/refusal.h"

namespace spinlab::measure {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string heading =
    "point,program,threads,cpus,repeat,ops,nanoseconds,ops_per_s,fairness,cpu_share,status,reason\n";

// Each of the two threads does a million operations in a simulated second.
Experiment steady_work() {
  return Experiment::from_text(
      "{machine: toy, threads: 2, duration: 1ms, workload: {code: 'loop() { work(1us); }'}}");
}

ComparedPoint compared_with(const Experiment& experiment, const std::string& figures,
                            const std::optional<Experiment>& emitted = {}) {
  SavedRuns saved = SavedRuns::temporary();
  return compare(experiment, {0}, read_repeats(figures, "a.csv"), saved, {.jobs = 1}, emitted)[0];
}

ComparedPoint compared(const std::vector<std::string>& rows) {
  const Experiment experiment = steady_work();
  std::string text = heading;
  for (const std::string& row : rows) text += "all," + digest_of(job_for(experiment, 0)) + "," + row + "\n";
  return compared_with(experiment, text);
}

TEST(Comparison, GivesTheMeanAndTheSimulationsError) {
  const ComparedPoint point =
      compared({"2,2,1,150000,100000000,0,0.9,1,ok", "2,2,2,170000,100000000,0,1,1,ok"});
  EXPECT_DOUBLE_EQ(point.measured.metrics.ops_per_s, 1.6e6);
  EXPECT_DOUBLE_EQ(point.measured.metrics.fairness, 0.95);
  EXPECT_NEAR(point.error, 0.25, 0.01);
  EXPECT_THAT(point.warnings, ElementsAre());
}

TEST(Comparison, WarnsOfABusyHostAndOfRepeatsThatDisagree) {
  EXPECT_THAT(compared({"2,2,1,100,1000,0,1,0.5,ok", "2,2,2,200,1000,0,1,0.7,ok"}).warnings,
              ElementsAre(HasSubstr("only 60%"), HasSubstr("the repeats disagree")));
}

TEST(Comparison, GivesNoErrorIfTheHostHadFewerCpus) {
  const ComparedPoint point = compared({"2,1,1,100,1000,0,1,1,ok"});
  EXPECT_TRUE(std::isnan(point.error));
  EXPECT_THAT(point.warnings, ElementsAre(HasSubstr("cannot be compared")));
}

TEST(Comparison, OneBrokenRepeatBreaksThePoint) {
  const ComparedPoint point = compared({"2,2,1,100,1000,0,1,1,ok", "2,2,2,0,0,0,0,0,broken,a%2C b"});
  EXPECT_EQ(point.measured.status, RunStatus::broken);
  EXPECT_EQ(point.measured.reason, "a, b");
  EXPECT_TRUE(std::isnan(point.measured.metrics.ops_per_s));
}

TEST(Comparison, NoticesFiguresFromAnotherExperiment) {
  EXPECT_THAT(refusal([] { compared({"3,2,1,100,1000,0,1,1,ok"}); }),
              HasSubstr("a.csv:2: the experiment has no point"));
  const ComparedPoint other = compared_with(steady_work(), heading + "all,p0,2,2,1,100,1000,0,1,1,ok");
  EXPECT_THAT(other.warnings, ElementsAre(HasSubstr("other code")));
  EXPECT_TRUE(std::isnan(other.error));
  EXPECT_DOUBLE_EQ(other.measured.metrics.ops_per_s, 1e8);
}

TEST(Comparison, CountsARepeatedRowOnceAndASecondRunAgain) {
  const std::string first = "2,2,1,100,1000,0,1,1,ok";
  EXPECT_THAT(compared({first, first, "2,2,1,110,1000,0,1,1,ok", first}).rates, testing::SizeIs(2));
}

TEST(Comparison, LeavesOutTheRowsOfAnEarlierVersionOfTheCode) {
  const std::string rows = "all,p0,2,2,1,900,1000,0,1,1,ok\nall," + digest_of(job_for(steady_work(), 0)) +
                           ",2,2,1,100,1000,0,1,1,ok";
  EXPECT_DOUBLE_EQ(compared_with(steady_work(), heading + rows).measured.metrics.ops_per_s, 1e8);
}

TEST(Comparison, SimulatesTheCpusThatWereMeasured) {
  const auto on = [](const std::string& keys) {
    return Experiment::from_text(
        "{workload: ping-pong, threads: 2, warmup: 5us, duration: 20us, replicas: 2, " + keys + "}");
  };
  const Experiment siblings = on("machine: skylake, placement: compact");
  const Experiment cores = on("machine: skylake, placement: spread");
  const double between_cores = run_all(cores)[0].metrics.ops_per_s;
  ASSERT_GT(run_all(siblings)[0].metrics.ops_per_s, 1.2 * between_cores);
  const native::Job job = job_for(cores, 0);
  const std::string row = "all," + digest_of(job) + ",2,2,1,100,1000,0,1,1,ok,";
  const std::string with_cpus = "placed_on," + heading + "[" + std::to_string(job.cpus[0]) + " " +
                                std::to_string(job.cpus[1]) + "]," + row;
  for (const ComparedPoint& point :
       {compared_with(siblings, with_cpus), compared_with(siblings, heading + row, cores)}) {
    EXPECT_EQ(point.simulated.metrics.ops_per_s, between_cores);
    EXPECT_DOUBLE_EQ(point.error, between_cores / 1e8 - 1);
  }
  EXPECT_TRUE(std::isnan(compared_with(cores, "placed_on," + heading + "[0 700]," + row).error));
}

TEST(Comparison, GivesEachCountForOneOperationUnlessTheHostLeftItOut) {
  const std::string row = ",all," + digest_of(job_for(steady_work(), 0)) + ",2,2,1,";
  const Metrics real =
      compared_with(steady_work(), "preemptions,holder_preemptions,sleeps," + heading + "10,,1" + row +
                                       "100,1000,0,1,1,ok\n30,,7" + row + "300,1000,0,1,1,ok")
          .measured.metrics;
  EXPECT_DOUBLE_EQ(real.preemptions_per_op, 0.1);
  EXPECT_DOUBLE_EQ(real.sleeps_per_op, 0.02);
  EXPECT_TRUE(std::isnan(real.holder_preemptions_per_op));
}

// spinlab 1.0 gave this digest to the lock with `me = thread_id() + 1`, on the two siblings of one core.
TEST(Comparison, KnowsTheCodeAndTheCpusOfAMeasurementByVersion1) {
  const auto point = [](const std::string& me) {
    const Experiment experiment = Experiment::from_text(
        "machine: {use: toy, topology: {smt: 2}}\nthreads: 2\nduration: 100us\n"
        "workload: {code: 'lock l; loop() { acquire(l); work(1us); release(l); }'}\n"
        "lock: {code: 'shared w; acquire() { int me = " +
        me +
        "; while (cas(w, 0, me) != 0) futex_wait(w, 3 - me); } "
        "release() { store(w, 0); futex_wake(w, 1); }'}");
    return compared_with(experiment, heading + "all,p485bcff4,2,2,1,100,1000,0,1,1,ok");
  };
  const ComparedPoint same = point("thread_id() + 1");
  EXPECT_THAT(same.warnings, ElementsAre());
  EXPECT_FALSE(std::isnan(same.error));
  EXPECT_EQ(same.simulated.metrics.requests, 0) << "siblings share their cache";
  EXPECT_THAT(point("2 - thread_id()").warnings, ElementsAre(HasSubstr("other code")));
}

TEST(Host, SocketsAreCountedFromZeroWhateverTheirIds) {
  EXPECT_THAT(native::ranks_of_packages({0, 1, 2, 3}, [](int cpu) { return cpu % 2 == 0 ? 8442 : 36; }),
              ElementsAre(1, 0, 1, 0));
}

TEST(Repeats, AreReadAsSpreadsheetsAndMailLeaveThem) {
  std::string semicolons = heading;
  std::ranges::replace(semicolons, ',', ';');
  for (const std::string& text :
       {"Here you are:\n\n> " + heading + "> a b,p0,2,2,1,50,1000,0,0.75,1,ok,\n>\nThanks\n",
        semicolons + ";;;\n\"a b\";p0;2;2;1;50;1000;0;0,75;1;OK\n"}) {
    const std::vector<Repeat> repeats = read_repeats(text, "a.csv");
    ASSERT_EQ(repeats.size(), 1);
    EXPECT_EQ(repeats[0].label, "a b");
    EXPECT_DOUBLE_EQ(repeats[0].rate(), 5e7);
    EXPECT_EQ(repeats[0].fairness, 0.75);
  }
}

TEST(Repeats, ThatAreCutShortOrAmbiguousAreRefused) {
  const auto refusal_of = [](const std::string& text) {
    return refusal([&] { read_repeats(text, "a.csv"); });
  };
  EXPECT_THAT(refusal_of(heading + "a,p0,2,2,1,50,10"),
              HasSubstr("a.csv:2: the status is ''; is this line cut short"));
  EXPECT_THAT(refusal_of(heading + "a,p0,2,2,1,50.000,1000,0,1,1,ok"), HasSubstr("ops is '50.000'"));
  EXPECT_THAT(refusal_of(heading + "\"a\nb\",p0,2,2,1,50,1000,0,1,1,ok\na,p0,2,2,2,50,1000,0,1,1,ok"),
              HasSubstr("a.csv:3: a quote mark is not closed"));
  EXPECT_THAT(refusal_of(heading + "a,p0,2,2,1,50,1000,0,1,1,panic,\"a\nb\""),
              HasSubstr("a.csv:2: a quote mark is not closed"));
  EXPECT_THAT(refusal_of(heading + "a,p0,4294967298,2,1,50,1000,0,1,1,ok"),
              HasSubstr("threads is '4294967298'"));
  for (const char* cpus : {"", "2 3", "[2 3", "[2 x]"}) {
    EXPECT_THAT(refusal_of("placed_on," + heading + cpus + ",a,p0,2,2,1,50,1000,0,1,1,ok"),
                HasSubstr("which is not a list such as [0 1]"));
  }
  EXPECT_THAT(refusal_of("1,2\n3,4\n"), HasSubstr("expected what a program from --emit printed"));
}

}  // namespace
}  // namespace spinlab::measure
