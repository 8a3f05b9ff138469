#include "commands/explain/explain.h"

#include <gmock/gmock.h>

#include <sstream>

#include "commands/explain/survey.h"
#include "experiment/runner.h"
#include "output/page/json.h"

namespace spinlab {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

struct Explained {
  explicit Explained(const std::string& keys)
      : experiment(
            Experiment::from_text("machine: toy\nreplicas: 4\nwarmup: 20us\nduration: 400us\n" + keys)),
        points(run_all(experiment, {.jobs = 1})) {}

  [[nodiscard]] std::string text() const { return text_of(explanation(experiment, points)); }
  [[nodiscard]] Json json() const { return Json::parse(explanation_json(experiment, points)); }
  [[nodiscard]] Sentences findings() const { return findings_of(experiment, points); }

  Experiment experiment;
  std::vector<Summary> points;
};

const std::string stall = "events: [{at: 50us, preempt: holder, for: 300us}]\n";

TEST(Explain, TimeSharesAddUpToAllCpuTime) {
  const Json point = Explained(stall + "kernel: linux-7.0\nthreads: 6\nstart: calm").json()["points"][0];
  double sum = 0;
  for (const Json& share : point["time_shares"]) sum += share.get<double>();
  EXPECT_NEAR(sum, 1, 1e-12);
  EXPECT_NEAR(point["cpu_s"].get<double>(), 4 * 4 * 400e-6, 1e-12);
}

TEST(Explain, ThrottledTimeIsNotIdleTime) {
  const Explained explained(
      "kernel: {use: linux-7.0, hz: 100000, cpu_quota: 0.1, cpu_period: 1ms}\nthreads: 4");
  const Json shares = explained.json()["points"][0]["time_shares"];
  EXPECT_GT(shares["throttled"].get<double>(), 0.8);
  EXPECT_EQ(shares["idle"].get<double>(), 0);
  EXPECT_THAT(explained.findings()[0], HasSubstr("goes to throttling by the CPU quota"));
}

TEST(Explain, StolenTimeAndTheHoldersThatItStopsAreCauses) {
  const Json point =
      Explained("kernel: {use: bare, steal: 0.25, steal_time: 5us}\nthreads: 4").json()["points"][0];
  EXPECT_NEAR(point["time_shares"]["stolen"].get<double>(), 0.25, 0.05);
  EXPECT_GT(point["time_shares"]["spin_on_preempted"].get<double>(), 0.05);
  EXPECT_GT(point["holder_preemptions"]["stolen"].get<int>(), 0);
}

TEST(Explain, PrintedSharesAddUpToAHundred) {
  Explained explained("");
  explained.points[0].profile.cpu_s = {1, 1, 1, 1, 1, 1};
  const std::string text = explained.text();
  std::istringstream lines(text.substr(text.find("CPU time\n") + 9));
  double sum = 0;
  std::string line;
  for (int activity = 0; activity < activity_count && std::getline(lines, line); ++activity)
    sum += std::stod(line.substr(line.rfind(' ')));
  EXPECT_NEAR(sum, 100, 1e-9);
}

TEST(Explain, SourceLinesAddUpToTheTimeInUserMode) {
  const Json point = Explained(stall).json()["points"][0];
  double sum = point["time_shares"]["kernel"].get<double>() + point["time_shares"]["idle"].get<double>();
  for (const Json& line : point["source_lines"]) sum += line["time_share"].get<double>();
  EXPECT_NEAR(sum, 1, 1e-3);
}

TEST(Explain, GivesEachLineOfCodeItsShareAndItsPlaceInTheFile) {
  const std::string text =
      Explained("workload:\n  code: |\n    loop() {\n      work(300ns);\n      work(100ns);\n    }").text();
  EXPECT_THAT(text, AllOf(ContainsRegex("line 8 +75% +work\\(300ns\\)"),
                          ContainsRegex("line 9 +25% +work\\(100ns\\)")));
}

TEST(Explain, BlamesAPreemptedHolder) {
  const Explained explained(stall);
  EXPECT_THAT(explained.findings()[0], HasSubstr("goes to spinning on a preempted holder"));
  EXPECT_THAT(explained.findings(), Contains(HasSubstr("100% of them by a scripted event")));
  EXPECT_EQ(explained.json()["points"][0]["holder_preemptions"]["scripted"], 4);
}

TEST(Explain, NamesTheHottestLineByItsWords) {
  const Explained explained(
      "workload: {code: 'shared cold; shared hot; loop() { load(cold); fetch_add(hot, 1); }'}");
  EXPECT_EQ(explained.json()["points"][0]["cache_lines"][0]["words"], "hot");
  EXPECT_THAT(explained.findings(), Contains(HasSubstr("The hottest cache line holds hot")));
}

TEST(Explain, PutsPointsSideBySideAndFindsWhatDiffers) {
  const Explained explained("threads: 1\nworkload.hold: 0\nsweep: {workload.think: [1us, 4us]}");
  EXPECT_THAT(explained.text(), ContainsRegex("workload.think +1us +4us\n"));
  EXPECT_THAT(explained.findings()[0],
              ContainsRegex("workload.think=1us is 3\\.[0-9]+ times as fast as workload.think=4us"));
}

TEST(Explain, ComparesPointsThatShareTheirSweptNumbers) {
  const Explained explained(
      "cases: {short: {workload.think: 1us}, long: {workload.think: 2us}}\nsweep: {threads: [1, 4]}");
  EXPECT_THAT(explained.findings()[0], ContainsRegex("At threads=.*, short is .* as long"));
}

TEST(Explain, ComparesWithTheBaselineIfThereIsOne) {
  const Explained explained("sweep: {workload.think: [1us, 2us, 16us]}\nbaseline: {workload.think: 2us}");
  EXPECT_THAT(
      explained.findings()[0],
      ContainsRegex("think=16us is only 0\\.[0-9]+ times as fast as workload.think=2us, the baseline"));
}

TEST(Explain, BlamesTheNumberOfCpusAndNoLineWhenThreadsHardlyMeet) {
  const Sentences findings = Explained("workload.think: 20us\nsweep: {threads: [1, 4]}").findings();
  EXPECT_EQ(findings[1], "With threads=1, the CPUs at work number 1 instead of 4.");
  EXPECT_THAT(findings, Not(Contains(testing::AnyOf(HasSubstr("line"), HasSubstr("code")))));
}

TEST(Explain, TheWorkloadsOwnWorkIsNotTheCostliestCode) {
  EXPECT_THAT(Explained("lock: tas\nworkload.hold: 400ns").findings(),
              Contains(ContainsRegex("costliest code is .* in lock tas")));
  EXPECT_THAT(Explained("workload.think: 20us").findings(), Not(Contains(HasSubstr("costliest"))));
}

TEST(Explain, WarnsThatTheFasterPointStarvesThreads) {
  Explained explained("sweep: {threads: [1, 4]}");
  EXPECT_THAT(explained.findings(), Not(Contains(HasSubstr("unfair"))));
  explained.points[1].metrics.fairness = 0.25;
  EXPECT_THAT(explained.findings(),
              Contains(HasSubstr("threads=4, is unfair: it is as if only 25% of the threads")));
}

TEST(Explain, DoesNotBlameCpusThatHaveNoThread) {
  const Explained explained("threads: 1\nsweep: {workload.think: [1us, 4us]}");
  EXPECT_THAT(explained.findings()[1], HasSubstr("The largest rise is in work"));
}

TEST(Explain, BlamesTheCodeThatGrowsRatherThanTheLargest) {
  const Explained explained(
      "workload: {params: {extra: 1ns}, code: \"loop() {\\nwork(1us);\\nwork(extra);\\n}\"}\n"
      "sweep: {workload.extra: [100ns, 500ns]}");
  EXPECT_THAT(explained.findings(), Contains(HasSubstr("The code that adds most is `work(extra);`")));
}

TEST(Explain, GivesBothRatesOfABistablePoint) {
  Explained explained("");
  explained.points[0].regime = Regime::bistable;
  explained.points[0].metrics.ops_per_s_calm = 800e3;
  explained.points[0].metrics.ops_per_s_stampede = 70e3;
  EXPECT_THAT(explained.findings(),
              Contains(HasSubstr("800k operations/s after a calm start, but 70.0k after a stampede")));
  EXPECT_THAT(explained.text(), ContainsRegex("after a calm start +800k"));
}

TEST(Explain, ExplainsTheOtherPointsWhenOneCannotRun) {
  const Explained explained("sweep: {lock.spin_hint: [isb, pause]}");
  EXPECT_THAT(explained.text(),
              AllOf(HasSubstr("lock.spin_hint=pause: unsupported"), HasSubstr("CPU time\n")));
}

TEST(Explain, CopesWithAPointThatFinishesNoOperation) {
  EXPECT_THAT(Explained("sweep: {workload.think: [1us, 1s]}").text(),
              AllOf(HasSubstr("finishes none"), Not(HasSubstr("nan"))));
}

TEST(Explain, LetsNoControlCharacterReachTheTerminal) {
  EXPECT_THAT(Explained("title: \"\\e[2J\"\ncases: {\"a\\e[2J\": {threads: 1}, b: {}}").text(),
              Not(HasSubstr("\x1b")));
}

}  // namespace
}  // namespace spinlab
